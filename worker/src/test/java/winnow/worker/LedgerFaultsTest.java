package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.failure.CanceledFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.util.concurrent.CountDownLatch;
import org.jdbi.v3.core.Jdbi;
import org.junit.jupiter.api.Test;
import winnow.testing.Postgres;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;

/** A ledger that is down, lost, or an old copy. */
class LedgerFaultsTest extends OnServer {
  private void copyLedger(String from, String to) throws IOException {
    Files.copy(
        site.folder.resolve(from), site.folder.resolve(to), StandardCopyOption.REPLACE_EXISTING);
  }

  @Test
  void aStopLetsTheCallInFlightFinishAndClaimsNothingMore() {
    site.set("provider.batch_size", 1).set("provider.concurrency", 1);
    CountDownLatch release = holdNextCall();
    startWorker();
    String id = workflows.collect(1, 2);
    awaitCalls(1);

    stopWorkerDuring(release);

    assertThat(site.winnow("status", id).out()).contains("1 collected, 1 pending");
    startWorker();
    assertThat(workflows.result(id).collected()).isEqualTo(2);
  }

  @Test
  void aReplyThatComesWhileTheLedgerIsDownIsStoredOnceItIsBack() {
    try (Postgres postgres = new Postgres()) {
      site.set("ledger.url", postgres.newDatabase()).set("provider.give_up_after", "1s");
      CountDownLatch release = holdNextCall();
      startWorker();
      String id = workflows.collect(1);
      awaitCalls(1);

      postgres.stop();
      release.countDown();
      assertThat(workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).cause())
          .isEqualTo(Cause.LEDGER);
      postgres.start();

      assertThat(workflows.result(id).collected()).isEqualTo(1);
      assertThat(site.bank.calls).hasSize(1);
      stopWorker();
    }
  }

  @Test
  void aSecondWorkerWithAnotherLedgerRefusesToStart() {
    startWorker();
    workflows.result(workflows.collect());
    site.set("ledger.url", "jdbc:sqlite:other.db");

    assertThatThrownBy(() -> WorkerService.start(site.config(), site.environment))
        .hasMessageContaining("with another ledger than");
    assertThat(site.winnow("check").out()).contains("FAILED  Temporal: No worker may start");
    assertThat(site.winnow("collect", "1", "--embedded").err()).contains("No worker may start");
    assertThat(site.winnow("pause").err()).contains("does not reach every worker");
    site.environment.put("TEMPORAL_NAMESPACE", "misspelled");
    assertThat(site.winnow("collect", "1", "--embedded").code()).isEqualTo(1);
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void anOldCopyIsRefusedUntilAdoptedAndThenItsUnfinishedBatchIsInDoubt() throws IOException {
    startWorker();
    site.winnow("pause");
    String id = workflows.collect(1);
    workflows.awaitState(id, CollectionState.WAITING);
    Jdbi.create(site.config().ledgerUrl())
        .useHandle(
            handle -> handle.execute("VACUUM INTO ?", site.folder.resolve("backup.db").toString()));
    site.winnow("resume");
    workflows.result(id);
    eventually(() -> assertThat(runs("ExecutionStatus='Completed'")).hasSize(1));
    stopWorker();
    copyLedger("backup.db", "winnow.db");

    assertThatThrownBy(this::startWorker)
        .hasMessageContaining("lacks it")
        .hasMessageContaining("adopt-ledger");
    assertThat(site.winnow("adopt-ledger").out()).contains("put in doubt: 1");
    startWorker();

    assertThat(site.winnow("status").out())
        .contains("The brake is on", id + ", 1 entry, cause in_doubt");
    site.winnow("resume");
    assertThat(workflows.result(workflows.collect(1)).skipped()).isEqualTo(1);
    assertThat(site.bank.calls).hasSize(1);
  }

  @Test
  void aBatchThatTheLedgerDoesNotKnowParksAndCanBeCancelled() {
    startWorker();
    site.winnow("pause");
    String id = workflows.collect(1);
    workflows.awaitState(id, CollectionState.WAITING);
    stopWorker();
    site.set("ledger.url", "jdbc:sqlite:new.db");
    site.winnow("adopt-ledger");
    site.winnow("resume");
    startWorker();

    assertThat(workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).cause())
        .isEqualTo(Cause.LEDGER);
    assertThat(site.winnow("cancel", id).code()).isZero();

    assertThatThrownBy(() -> workflows.result(id)).hasCauseInstanceOf(CanceledFailure.class);
    assertThat(site.bank.calls).isEmpty();
  }
}
