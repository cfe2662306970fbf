package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.common.RetryOptions;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.ledger.db.Ledger;
import winnow.testing.Programs;
import winnow.workflows.Amounts;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.Visibility;

/** The ways in which a list starts, and what holds one back, on a real server. */
class StartingTest extends OnServer {
  private long lists() {
    try (Ledger ledger = site.config().openLedger()) {
      return ledger.read(tx -> tx.count("SELECT COUNT(*) FROM list"));
    }
  }

  @Test
  void aRunThatTemporalRetriesGoesOnWithItsFirstList() {
    startWorker();
    site.winnow("pause");
    String id =
        workflows.start(
            "CollectionWorkflow",
            workflows
                .options()
                .setWorkflowRunTimeout(Duration.ofSeconds(4))
                .setRetryOptions(
                    RetryOptions.newBuilder()
                        .setInitialInterval(Duration.ofMillis(1))
                        .setBackoffCoefficient(1)
                        .build()),
            "{'user_ids': [1, 2]}");
    workflows.awaitState(id, CollectionState.WAITING);
    String first = workflows.stub(id).describe().getExecution().getRunId();
    eventually(
        () ->
            assertThat(workflows.stub(id).describe().getExecution().getRunId())
                .isNotEqualTo(first));
    site.winnow("resume");

    assertThat(workflows.result(id).collected()).isEqualTo(2);
    assertThat(lists()).isOne();
  }

  @Test
  void leavingTheNameOutAtEitherStepDoesNotLetOnePersonPass() {
    site.set("review.hand_started", true);
    startWorker();
    String id = site.winnow("collect", "1").out().strip();
    var unused = workflows.awaitState(id, CollectionState.NEEDS_ATTENTION);

    assertThat(site.winnow("approve", id).code()).isEqualTo(2);
    assertThat(site.winnow("approve", id, "--by", "ann").out()).contains("somebody else approves");
    assertThat(site.winnow("approve", id, "--by", "ann").code()).isEqualTo(1);
    assertThat(site.bank.calls).isEmpty();
    assertThat(site.winnow("approve", id, "--by", "bob").code()).isZero();
    assertThat(workflows.result(id).collected()).isOne();
    assertThat(site.winnow("report").out()).contains("(no name given)  approved by ann and bob");
  }

  @Test
  void aFileIsOneListThatNeedsASecondPersonAndStaysOutOfHistory() {
    site.set("provider.batch_size", 2)
        .set("provider.request", "{user_ids: map(.user_id)}")
        .set("review.hand_started", true);
    startWorker();
    Path file =
        site.write(
            "march.csv",
            "user_id,amount,currency,iban\n1,5.00,EUR,DE00SECRET\n2,6.00,EUR,DE00SECRET\n3,7.00,EUR,DE00SECRET\n");
    String id = site.winnow("collect", "--file", file.toString(), "--by", "first").out().strip();

    assertThat(workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).detail())
        .contains("3 entries, for EUR 18.00", "started by first");
    assertThat(site.winnow("approve", id, "--by", "first").err()).contains("somebody else");
    assertThat(site.bank.calls).isEmpty();
    assertThat(site.winnow("approve", id, "--by", "second", "--without", "3").code()).isZero();
    assertThat(workflows.result(id).summary()).isEqualTo("3 entries: 2 collected, 1 cancelled.");
    assertThat(server.client().fetchHistory(id).getEvents().toString())
        .contains("stored_list")
        .doesNotContain("DE00SECRET");
    assertThat(workflows.stub(id).describe().getMemo(Visibility.AMOUNTS, Amounts.class))
        .extracting(memo -> ((Amounts) memo).summary())
        .isEqualTo("EUR 11.00 collected, EUR 7.00 cancelled");
  }

  @Test
  void anotherDaysListFromASourceWithNoDateWaitsForAnApprovalInTheWebUi() {
    site.set("source.url", site.bank.url() + "/due");
    site.bank.due = "[1, 2]";
    startWorker();
    String id =
        workflows.daily(
            "{'collection_date': '" + site.config().today().minusDays(1) + "', 'by': 'ops'}");

    assertThat(workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).cause())
        .isEqualTo(Cause.REVIEW);
    assertThat(site.winnow("status").out()).contains("winnow approve " + id);
    assertThat(workflows.stub(id).update("approve", String.class, Map.of("by", "second")))
        .isEqualTo("Answer to second's approve: Approved.");
    assertThat(workflows.result(id).collected()).isEqualTo(2);
  }

  @Test
  void aWorkerWhoseClockIsWrongSendsNothingAndSaysWhy() {
    site.clock = Clock.offset(site.clock, Duration.ofMinutes(2));
    startWorker();
    String id = workflows.collect(1);

    eventually(() -> assertThat(workflows.status(id).detail()).contains("its clock is"));
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void aConfigurationThatDiffersStartsAndDecidesNothingButCanStillStop() {
    startWorker();
    workflows.result(workflows.collect(1));
    stopWorker();
    site.set("provider.url", "http://127.0.0.1:" + Programs.freePort() + "/charge");

    assertThatThrownBy(this::startWorker).hasMessageContaining("provider.url");
    assertThat(
            Stream.of(
                "check",
                "collect 2",
                "collect 2 --embedded",
                "daily",
                "resume",
                "approve w",
                "resolve --all retry"))
        .allSatisfy(
            command ->
                assertThat(site.winnow(command.split(" ", -1)))
                    .matches(ran -> ran.code() == 2 && ran.err().contains("rebind")));
    assertThat(Stream.of("pause", "hold 2", "rebind --note moved", "resume"))
        .allSatisfy(command -> assertThat(site.winnow(command.split(" ", -1)).code()).isZero());
  }
}
