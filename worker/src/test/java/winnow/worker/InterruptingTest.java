package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.client.WorkflowOptions;
import io.temporal.failure.CanceledFailure;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.ledger.db.Ledger;
import winnow.operations.Terminations;
import winnow.temporal.Runs;
import winnow.testing.Bank;
import winnow.testing.Site;
import winnow.workflows.CollectionState;
import winnow.workflows.Decision;

/** Cancel, terminate and reset, of parents and children. */
class InterruptingTest extends OnServer {
  private void assertEndsCancelled(String id, String totals) {
    assertThatThrownBy(() -> workflows.result(id)).hasCauseInstanceOf(CanceledFailure.class);
    assertThat(site.winnow("status", id).out()).contains(totals);
  }

  /** Three batches of one: the first is in a call, and the others wait for the only line. */
  private String startThreeBatches() {
    site.set("provider.batch_size", 1).set("provider.concurrency", 1);
    site.bank.due = "[1, 2, 3]";
    startWorker();
    String id = workflows.daily(null);
    awaitCalls(1);
    return id;
  }

  @Test
  void aCancelReachesTheChildrenAndLetsTheCallInFlightFinish() {
    CountDownLatch release = holdNextCall();
    String id = startThreeBatches();

    workflows.stub(id).cancel();
    eventually(() -> assertThat(site.winnow("status", id).out()).contains("2 cancelled"));
    release.countDown();

    assertEndsCancelled(id, "1 collected, 2 cancelled");
    assertThat(site.bank.calls).hasSize(1);
    eventually(() -> assertThat(runs("CollectionState!='Done'")).isEmpty());
  }

  @Test
  void whoIsReleasedAfterACancelIsCancelled() {
    site.bank.bad.add("1");
    CountDownLatch release = holdNextCall();
    startWorker();
    String id = workflows.collect(1, 2);
    awaitCalls(1);

    assertThat(site.winnow("cancel", id, "--by", "ops").code()).isZero();
    release.countDown();

    assertEndsCancelled(id, "2  cancelled  cancelled by ops");
    assertThat(site.bank.calls).hasSize(1);
  }

  @Test
  void aRunCancelledBeforeAnyWorkerSawItIsOnRecordAndSendsNothing() {
    String id = workflows.collect(1, 2);
    workflows.stub(id).cancel();

    startWorker();

    assertEndsCancelled(id, "2 cancelled");
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void aDailyRunCanBeCancelledWhileItsSourceIsDown() {
    site.set("provider.give_up_after", "1s");
    site.bank.due = "";
    startWorker();
    String id = workflows.daily(null);
    eventually(() -> assertThat(site.winnow("status").out()).contains(id + ", cause source"));
    assertThat(runs("CollectionDate='" + site.config().today() + "'")).containsExactly(id);

    workflows.stub(id).cancel();

    assertThatThrownBy(() -> workflows.result(id)).hasCauseInstanceOf(CanceledFailure.class);
    eventually(() -> assertThat(runs("CollectionState='Done'")).containsExactly(id));
  }

  @Test
  void aCancelNeverEndsADoubt() {
    site.bank.loseNextReply();
    startWorker();
    String id = workflows.collect(1);
    String attempt = workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt();

    assertThat(site.winnow("cancel", id).code()).isEqualTo(3);

    assertThat(workflows.result(workflows.collect(1)).skipped()).isEqualTo(1);
    workflows.resolve(id, Decision.COLLECTED, attempt);
    assertEndsCancelled(id, "1 collected");
  }

  @Test
  void whatATerminatedRunLeavesIsListedAndCanBeSettled() {
    site.bank.scripts.add(users -> Bank.dropped());
    startWorker();
    String doubt = workflows.collect(1);
    String attempt = workflows.awaitState(doubt, CollectionState.NEEDS_ATTENTION).attempt();
    String waiting =
        workflows.start(
            "CollectionWorkflow",
            workflows.options(),
            "{'user_ids': [2], 'collection_date': '" + site.config().today().plusDays(300) + "'}");
    workflows.awaitState(waiting, CollectionState.WAITING);
    assertThat(site.winnow("status", waiting).out()).containsOnlyOnce("Nothing is sent now");

    assertThat(site.winnow("status").out()).contains(doubt + " retry --attempt");

    Stream.of(doubt, waiting).forEach(id -> workflows.stub(id).terminate("a test"));

    eventually(
        () ->
            assertThat(site.winnow("status").out())
                .contains("Workflow gone: " + doubt, "Workflow gone: " + waiting));
    assertThat(site.winnow("status").out())
        .contains(doubt + " cancel --attempt")
        .doesNotContain(" retry ");
    assertThat(site.winnow("cancel", doubt).out())
        .contains(doubt + " cancel --attempt")
        .doesNotContain(" retry ");
    assertThat(site.winnow("resolve", doubt, "retry", "--attempt", attempt).err())
        .contains("nothing would send");
    assertThat(site.winnow("resolve", doubt, "cancel", "--attempt", attempt).code()).isZero();
    assertThat(site.winnow("cancel", waiting).code()).isZero();
    assertThat(site.winnow("status").code()).isZero();
    assertThat(workflows.result(workflows.collect(1)).collected()).isEqualTo(1);
  }

  @Test
  void terminatingAParentCancelsWhatItsChildrenHaveNotSent() {
    CountDownLatch release = holdNextCall();
    String id = startThreeBatches();

    workflows.stub(id).terminate("wrong list");
    eventually(() -> assertThat(site.winnow("status", id).out()).contains("2 cancelled"));
    release.countDown();

    eventually(() -> assertThat(runs("ExecutionStatus='Running'")).isEmpty());
    assertThat(site.bank.calls).hasSize(1);
    assertThat(site.winnow("report").out()).contains("1 collected, 2 cancelled", "wrong list");
  }

  @Test
  void aTerminatedChildFailsNobodyElse() {
    site.set("provider.batch_size", 1);
    site.bank.scripts.add(users -> Bank.reply(403, ""));
    startWorker();
    String id = workflows.collect(1, 2);
    eventually(() -> assertThat(runs("CollectionState='NeedsAttention'")).hasSize(1));

    workflows.stub(runs("CollectionState='NeedsAttention'").get(0)).terminate("a test");

    assertThat(workflows.result(id).summary()).isEqualTo("2 entries: 1 collected, 1 pending.");
  }

  @Test
  void waitReturnsWhenOnlyATerminatedChildAndAParkedOneAreLeft() {
    site.set("provider.batch_size", 1);
    site.bank.scripts.add(users -> Bank.reply(403, ""));
    site.bank.scripts.add(
        users -> Bank.reply(429, "").newBuilder().setHeader("Retry-After", 300).build());
    startWorker();
    CompletableFuture<Site.Ran> waiting =
        CompletableFuture.supplyAsync(() -> site.winnow("collect", "1", "2", "--wait"));
    eventually(() -> assertThat(runs("CollectionState='Waiting'")).hasSize(1));
    assertThat(waiting).isNotDone();

    workflows.stub(runs("CollectionState='Waiting'").get(0)).terminate("a test");

    assertThat(waiting.join().code()).isEqualTo(3);
    assertThat(waiting.join().out()).contains("2 pending");
  }

  @Test
  void aResetDuringACallWaitsForThatCall() {
    CountDownLatch release = holdNextCall();
    startWorker();
    String id = workflows.collect(1, 2);
    awaitCalls(1);

    resetToStart(id);
    assertThat(workflows.awaitState(id, CollectionState.WAITING).detail()).contains("in flight");
    release.countDown();

    assertThat(workflows.result(id).collected()).isEqualTo(2);
    assertThat(site.bank.calls).hasSize(1);
  }

  @Test
  void aResetParentShowsItsRunningChildrenAsOpenAndFetchesNothingAgain() {
    CountDownLatch release = holdNextCall();
    String id = startThreeBatches();

    resetToStart(id);
    assertThat(workflows.result(id).summary()).isEqualTo("3 entries: 2 pending, 1 in_doubt.");
    assertThat(workflows.page(id)).contains("This run closed with 3 entries still open.");
    // A reset terminates the old run, which must not be taken for a person's termination.
    eventually(() -> assertThat(runs("ExecutionStatus='Terminated'")).containsExactly(id));
    try (Ledger ledger = site.config().openLedger()) {
      new Terminations(ledger, new Runs(server, site.taskQueue)).cancelUnsentBatches();
    }
    release.countDown();
    eventually(() -> assertThat(runs("ExecutionStatus='Running'")).isEmpty());
    resetToStart(id);

    assertThat(workflows.result(id).collected()).isEqualTo(3);
    String child = runs("WorkflowType='CollectionWorkflow'").get(0);
    resetToStart(child);
    assertThat(workflows.result(child).collected()).isEqualTo(1);
    assertThat(site.bank.calls).hasSize(3);
    assertThat(site.bank.fetches).hasSize(1);
  }

  @Test
  void aDecisionThatAResetReplaysChangesNothing() {
    site.bank.scripts.add(users -> Bank.dropped());
    site.bank.loseNextReply();
    startWorker();
    String id = workflows.collect(1);
    workflows.resolve(
        id, Decision.RETRY, workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt());
    awaitCalls(2);
    String second = workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt();

    resetToStart(id);

    assertThat(workflows.awaitState(id, CollectionState.NEEDS_ATTENTION).attempt())
        .isEqualTo(second);
    workflows.resolve(id, Decision.COLLECTED, second);
    assertThat(workflows.result(id).collected()).isEqualTo(1);
    assertThat(site.bank.charges).isEqualTo(Map.of("1", 1));
  }

  @Test
  void aDecisionThatWasRefusedIsNotTakenWhenAResetDeliversItAgain() {
    CountDownLatch release = new CountDownLatch(1);
    site.bank.scripts.add(
        users -> {
          var unused = site.bank.honest(users);
          release.await();
          return Bank.dropped();
        });
    startWorker();
    String id = workflows.collect(1);
    awaitCalls(1);
    String attempt;
    try (Ledger ledger = site.config().openLedger()) {
      attempt = ledger.read(tx -> tx.list("SELECT id FROM attempt", row -> row.text("id"))).get(0);
    }
    assertThatThrownBy(() -> workflows.resolve(id, Decision.RETRY, attempt))
        .hasStackTraceContaining("does not wait for a person");
    release.countDown();
    workflows.awaitState(id, CollectionState.NEEDS_ATTENTION);

    resetToStart(id);

    workflows.resolve(id, Decision.COLLECTED, attempt);
    assertThat(workflows.result(id).collected()).isEqualTo(1);
    assertThat(site.bank.charges).isEqualTo(Map.of("1", 1));
  }

  @Test
  void aCancelThatCameWhileNoWorkerRanBeatsTheSendsThatWereQueued() {
    CountDownLatch release = holdNextCall();
    site.set("provider.batch_size", 1).set("provider.concurrency", 1);
    startWorker();
    String id = workflows.collect(IntStream.range(0, 80).boxed().toArray());
    awaitCalls(1);
    eventually(() -> assertThat(runs("ExecutionStatus='Running'")).hasSize(81));
    stopWorkerDuring(release);

    workflows.stub(id).cancel();
    startWorker();

    assertEndsCancelled(id, "1 collected, 79 cancelled");
  }

  @Test
  void whatATerminatedRunLeftIsCancelledWithoutTheRunThatReusedItsId() {
    startWorker();
    site.winnow("pause");
    WorkflowOptions.Builder options = workflows.options();
    String id = workflows.start("CollectionWorkflow", options, "{'user_ids': [1]}");
    workflows.awaitState(id, CollectionState.WAITING);
    String old = firstRunId(id);
    workflows.stub(id).terminate("a test");
    workflows.awaitState(
        workflows.start("CollectionWorkflow", options, "{'user_ids': [2]}"),
        CollectionState.WAITING);

    assertThat(site.winnow("status").out())
        .containsOnlyOnce("Workflow gone")
        .contains("winnow cancel " + old);
    assertThat(site.winnow("cancel", old).out()).contains("1 cancelled");

    site.winnow("resume");
    assertThat(workflows.result(id).collected()).isEqualTo(1);
  }

  @Test
  void statusSaysSoWhenARunHasNoWorker() {
    String id = workflows.collect(1);

    assertThat(site.winnow("status", id).code()).isEqualTo(3);
    eventually(() -> assertThat(site.winnow("status").out()).contains("No worker polls"));
  }
}
