package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.failure.CanceledFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.time.ZoneOffset;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.collection.Fetcher;
import winnow.ledger.Ledger;
import winnow.ledger.Lists;
import winnow.workflows.Json;
import winnow.workflows.Origin;

/** Both ways to the source: at once where it was quick last time, and else on the task queue. */
class FetchingTest extends OnServer {
  private volatile Duration ahead = Duration.ZERO;

  @BeforeEach
  void letTheWorkersClockBePutAhead() {
    InstantSource time = () -> Instant.now().plus(ahead);
    site.clock = time.withZone(ZoneOffset.UTC);
  }

  /** Empty days, until one is fetched with no turn on the task queue. */
  private void showTheSourceToBeQuick() {
    startWorker();
    eventually(() -> assertThat(queuedFetchesOfADay()).isZero());
  }

  private long queuedFetchesOfADay() {
    String id = workflows.daily(null);
    workflows.result(id);
    return server.client().fetchHistory(id).getEvents().stream()
        .filter(HistoryEvent::hasActivityTaskScheduledEventAttributes)
        .count();
  }

  /** Returns once the source has been asked, and the worker's clock says that it is slow. */
  private String startADayWhoseSourceHangs() {
    site.bank.due = "[1, 2]";
    site.bank.fetches.clear();
    site.bank.sourceIsHeld = new CountDownLatch(1);
    String id = workflows.daily(null);
    eventually(() -> assertThat(site.bank.fetches).hasSize(1));
    ahead = Duration.ofSeconds(2);
    return id;
  }

  @Test
  void aWorkersFirstFetchIsQueued() {
    startWorker();

    assertThat(queuedFetchesOfADay()).isEqualTo(1);
    assertThat(site.bank.fetches).hasSize(1);
  }

  @Test
  void aSourceThatTurnsSlowIsAskedOnceAndIsQueuedNextTime() {
    showTheSourceToBeQuick();
    String id = startADayWhoseSourceHangs();

    site.bank.sourceIsHeld.countDown();

    assertThat(workflows.result(id).collected()).isEqualTo(2);
    assertThat(site.bank.fetches).hasSize(1);
    ahead = Duration.ZERO;
    assertThat(queuedFetchesOfADay()).isEqualTo(1);
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void aCancelDuringASlowFetchIsOnRecordAndStartsNoChild(boolean wasQuick) {
    if (wasQuick) {
      showTheSourceToBeQuick();
    } else {
      startWorker();
    }
    String id = startADayWhoseSourceHangs();

    workflows.stub(id).cancel();
    site.bank.sourceIsHeld.countDown();

    assertThatThrownBy(() -> workflows.result(id)).hasCauseInstanceOf(CanceledFailure.class);
    assertThat(site.winnow("status", id).out()).contains("2 entries: 2 cancelled");
    assertThat(server.client().fetchHistory(id).getEvents())
        .noneMatch(HistoryEvent::hasStartChildWorkflowExecutionInitiatedEventAttributes);
  }

  @Test
  void aCancelReachesAListThatWasStoredByATryThatNeverSaidSo() {
    String id = workflows.daily(null);
    try (Ledger ledger = site.config().openLedger()) {
      Origin origin = new Origin(firstRunId(id), id, null, Instant.now(), Instant.now());
      var unused =
          new Lists(ledger, site.config().entryRules())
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
}
