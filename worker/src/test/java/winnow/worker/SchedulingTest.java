package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.temporal.client.schedules.Schedule;
import io.temporal.client.schedules.ScheduleBackfill;
import io.temporal.client.schedules.ScheduleClient;
import io.temporal.client.schedules.ScheduleException;
import io.temporal.client.schedules.ScheduleHandle;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import winnow.calendar.Cron;
import winnow.temporal.WorkerSchedule;
import winnow.testing.Bank;
import winnow.workflows.CollectionWorkflow;

class SchedulingTest extends OnServer {
  private ScheduleHandle schedule() {
    return ScheduleClient.newInstance(server.client().getWorkflowServiceStubs())
        .getHandle("winnow-" + site.taskQueue);
  }

  @Test
  void theScheduleIsMadeReplacedAndRemovedAndAPauseIsLeftAlone() {
    site.set("schedule.cron", "0 9 29 2 *");
    Cron cron = site.config().policy().schedule();
    IntStream.range(0, 4)
        .parallel()
        .forEach(
            worker -> WorkerSchedule.daily(site.taskQueue, cron, ZoneId.of("UTC")).sync(server));
    schedule().pause("an audit");

    site.set("schedule.cron", "30 8 * * *").set("calendar.zone", "Asia/Singapore");
    startWorker();

    eventually(
        () ->
            assertThat(schedule().describe().getSchedule().getSpec().getTimeZoneName())
                .isEqualTo("Asia/Singapore"));
    Schedule kept = schedule().describe().getSchedule();
    assertThat(kept.getSpec().getCalendars().get(0).getMinutes().get(0).getStart()).isEqualTo(30);
    assertThat(kept.getState().isPaused()).isTrue();
    assertThat(kept.getPolicy().getCatchupWindow()).hasDays(7);
    site.set("schedule.cron", null);
    startWorker();
    assertThatThrownBy(schedule()::describe).isInstanceOf(ScheduleException.class);
  }

  @Test
  void aScheduleOnAnIntervalStartsItsWorkflowAndLeavesAQueueWithASimilarNameAlone() {
    Cron leapDay = Cron.parse("0 9 29 2 *", ZoneId.of("UTC"), Instant.now());
    WorkerSchedule neighbour =
        WorkerSchedule.daily(site.taskQueue + "-often", leapDay, ZoneId.of("UTC"));
    neighbour.sync(server);
    Function<WorkerSchedule.Timing, WorkerSchedule> often =
        timing ->
            new WorkerSchedule(site.taskQueue, "often", CollectionWorkflow.class, "often", timing);
    WorkerSchedule on =
        often.apply(WorkerSchedule.Timing.every(Duration.ofSeconds(1)).oneAtATime());

    on.sync(server);

    eventually(
        () ->
            assertThat(runs("WorkflowType='CollectionWorkflow'"))
                .singleElement()
                .asString()
                .startsWith("often-" + site.taskQueue));
    often.apply(null).sync(server);
    assertThat(on.isMissing(server)).isTrue();
    assertThat(neighbour.isMissing(server)).isFalse();
  }

  @Test
  void aBackfillCollectsForTheDatesThatWereScheduledBesideAStuckDay() {
    site.set("schedule.cron", "0 1 1,2 3 *").set("calendar.zone", "Asia/Singapore");
    site.bank.due = "[1]";
    site.bank.scripts.add(users -> Bank.reply(403, ""));
    startWorker();

    schedule()
        .backfill(
            List.of(
                new ScheduleBackfill(
                    Instant.parse("2026-02-01T00:00:00Z"), Instant.parse("2026-04-01T00:00:00Z"))));

    eventually(() -> assertThat(site.bank.charges).containsOnlyKeys("1"));
    assertThat(site.bank.fetches).containsExactlyInAnyOrder("/due/2026-03-01", "/due/2026-03-02");
  }

  @Test
  void underCronTheDailyRunKeepsFiringAfterADeadSourceAndBesideAParkedBatch() {
    site.set("provider.give_up_after", "1s");
    site.bank.due = "";
    site.bank.loseNextReply();
    startWorker();

    String id =
        workflows.start(
            "DailyCollectionWorkflow", workflows.options().setCronSchedule("@every 1s"), null);
    eventually(
        () -> assertThat(runs("ExecutionStatus='Failed' AND CollectionState='Done'")).isNotEmpty());
    site.bank.due = "[1]";
    awaitCalls(1);
    site.bank.due = "[1, 2]";

    eventually(() -> assertThat(site.bank.charges).isEqualTo(Map.of("1", 1, "2", 1)));
    eventually(
        () ->
            assertThat(
                    runs(
                        "ExecutionStatus='Running' AND CollectionState='NeedsAttention' AND WorkflowType='CollectionWorkflow'"))
                .hasSize(1));
    temporal.cli("workflow", "terminate", "-w", id);
  }

  @Test
  void aCollectionWorkflowRefusesToRunUnderCron() {
    startWorker();

    String id =
        workflows.start(
            "CollectionWorkflow",
            workflows.options().setCronSchedule("@every 1s"),
            "{'user_ids': [1]}");

    eventually(() -> assertThat(runs("ExecutionStatus='Failed'")).isNotEmpty());
    assertThat(server.client().fetchHistory(id, firstRunId(id)).getLastEvent().toString())
        .contains("cannot run under --cron");
    assertThat(site.bank.calls).isEmpty();
    temporal.cli("workflow", "terminate", "-w", id);
  }
}
