package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import winnow.collection.Fetcher;
import winnow.testing.Bank;
import winnow.testing.Site;
import winnow.workflows.CollectionState;
import winnow.workflows.Totals;
import winnow.workflows.format.Json;

/** The problems that only a real Temporal server can show. */
class ProblemsTest extends OnServer {
  private List<String> kinds() {
    return Json.read(site.winnow("status", "--format", "json").out())
        .get("problems")
        .findValuesAsText("kind");
  }

  @Test
  void fetchesThatNeverEndAreAProblemAndFreeTheirSlotsWhenTerminated() {
    site.set("provider.give_up_after", "1s");
    CountDownLatch never = new CountDownLatch(1);
    site.bank.sourceIsHeld = never;
    startWorker();
    List<String> stuck =
        Stream.generate(() -> workflows.daily(null)).limit(Fetcher.MOST_AT_ONCE).toList();
    eventually(() -> assertThat(kinds()).hasSize(Fetcher.MOST_AT_ONCE).containsOnly("source"));

    stuck.forEach(id -> workflows.stub(id).terminate("a test"));
    site.bank.sourceIsHeld = new CountDownLatch(0);
    site.bank.due = "[1]";

    try {
      // Well before the source's own time limit would free the slots.
      assertThat(workflows.stub(workflows.daily(null)).getResultAsync(Totals.class))
          .succeedsWithin(Duration.ofSeconds(40))
          .returns(1L, Totals::collected);
    } finally {
      never.countDown();
    }
    eventually(() -> assertThat(kinds()).isEmpty());
  }

  @Test
  void aLostScheduleIsAProblem() {
    site.set("schedule.cron", "0 3 * * *");
    startWorker();
    assertThat(kinds()).isEmpty();
    stopWorker();

    temporal.cli("schedule", "delete", "-s", "winnow-" + site.taskQueue);

    assertThat(site.winnow("status").out())
        .contains("Temporal lacks the schedule winnow-" + site.taskQueue);
  }

  @Test
  void dailyExitsThreeForAShortfallAndRecollectEndsIt() {
    startWorker();
    LocalDate today = site.config().today();
    site.bank.scripts.add(users -> Bank.dropped());
    String doubt =
        site.winnow("collect", "1", "--date", today.minusDays(1).toString()).out().strip();
    String attempt = workflows.awaitState(doubt, CollectionState.NEEDS_ATTENTION).attempt();
    site.bank.due = "[1, 2]";

    Site.Ran daily = site.winnow("daily", "--wait");
    assertThat(daily.code()).isEqualTo(3);
    assertThat(daily.out()).contains("winnow recollect --date " + today);
    site.winnow("resolve", doubt, "cancel", "--attempt", attempt);

    assertThat(site.winnow("recollect", "--date", today.toString(), "--wait").code()).isZero();
    assertThat(site.bank.charges).isEqualTo(Map.of("1", 1, "2", 1));
    eventually(() -> assertThat(kinds()).isEmpty());
  }
}
