package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.failure.CanceledFailure;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.collection.Fetcher;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.ListStore;
import winnow.workflows.CollectionState;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.Json;

class FetchingTest extends OnServer {
  @Test
  void aCancelDuringAFetchIsOnRecordAndStartsNoChild() {
    site.bank.due = "[1, 2]";
    site.bank.sourceIsHeld = new CountDownLatch(1);
    startWorker();
    String id = workflows.daily(null);
    eventually(() -> assertThat(site.bank.fetches).hasSize(1));

    workflows.stub(id).cancel();
    site.bank.sourceIsHeld.countDown();

    assertThatThrownBy(() -> workflows.result(id)).hasCauseInstanceOf(CanceledFailure.class);
    assertThat(site.winnow("status", id).out()).contains("2 entries: 2 cancelled");
    assertThat(server.client().fetchHistory(id).getEvents())
        .noneMatch(HistoryEvent::hasStartChildWorkflowExecutionInitiatedEventAttributes);
  }

  @Test
  void aRunThatIsCancelledBeforeItsTimeFetchesNothing() {
    startWorker();
    String id =
        workflows.start(
            "DailyCollectionWorkflow", workflows.options().setCronSchedule("0 0 29 2 *"), null);

    workflows.stub(id).cancel();

    assertThatThrownBy(() -> workflows.result(id)).hasCauseInstanceOf(CanceledFailure.class);
    assertThat(site.bank.fetches).isEmpty();
  }

  @Test
  void aCancelReachesAListThatWasStoredByATryThatNeverSaidSo() {
    String id = workflows.daily(null);
    try (Ledger ledger = site.config().openLedger()) {
      ListOrigin origin =
          new ListOrigin(firstRunId(id), id, null, Instant.now(), Instant.now(), null, false);
      var unused =
          new ListStore(ledger, site.config().entryRules())
              .store(origin, true, due -> Json.read("[1, 2]")::forEach);
    }

    workflows.stub(id).cancel();
    startWorker();

    assertThatThrownBy(() -> workflows.result(id)).hasCauseInstanceOf(CanceledFailure.class);
    assertThat(site.winnow("status", id).out()).contains("2 entries: 2 cancelled");
  }

  @Test
  void sourcesThatHangLeaveSlotsForOtherListsCalls() {
    site.set("provider.concurrency", 1);
    site.bank.sourceIsHeld = new CountDownLatch(1);
    startWorker();
    List<String> days = Stream.generate(() -> workflows.daily(null)).limit(8).toList();
    eventually(() -> assertThat(site.bank.fetches).hasSize(Fetcher.MOST_AT_ONCE));

    assertThat(workflows.result(workflows.collect(1)).collected()).isEqualTo(1);

    assertThat(site.bank.fetches).hasSize(Fetcher.MOST_AT_ONCE);
    site.bank.sourceIsHeld.countDown();
    assertThat(days).allMatch(id -> workflows.result(id).total() == 0);
  }

  @Test
  void aListWhoseLastPagePromisesAnotherIsHeldForReview() {
    site.set("source.entries", ".data[]");
    site.bank.due = "{\"data\": [1, 2], \"has_more\": true}";
    startWorker();

    assertThat(site.winnow("daily", "--dry-run").out()).contains("last page has .has_more");
    assertThat(
            workflows.awaitState(workflows.daily(null), CollectionState.NEEDS_ATTENTION).detail())
        .contains("last page has .has_more", "source.next");
    assertThat(site.bank.calls).isEmpty();
  }
}
