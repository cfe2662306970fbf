package winnow.temporal;

import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import winnow.config.Config;
import winnow.temporal.WorkerSchedule.Timing;
import winnow.workflows.ArchiveWorkflow;
import winnow.workflows.ReconciliationWorkflow;
import winnow.workflows.RetryCollectionWorkflow;

/** Every Schedule that Winnow can have, whether or not its feature is configured. */
public final class Schedules {
  public static List<WorkerSchedule> of(Config config) {
    String queue = config.taskQueue();
    ZoneId zone = config.calendar().zone();
    Timing archive =
        config.lake().map(lake -> Timing.every(lake.every()).oneAtATime()).orElse(null);
    Timing reconcile =
        config.bank().times().map(cron -> Timing.cron(cron, zone).oneAtATime()).orElse(null);
    Timing retries = config.policy().retries().isOn() ? Timing.every(Duration.ofHours(1)) : null;
    return List.of(
        WorkerSchedule.daily(queue, config.policy().schedule(), zone),
        new WorkerSchedule(queue, "archive", ArchiveWorkflow.class, "lake", archive),
        new WorkerSchedule(
            queue, "reconcile", ReconciliationWorkflow.class, "statements", reconcile),
        new WorkerSchedule(queue, "retries", RetryCollectionWorkflow.class, "retries", retries));
  }

  private Schedules() {}
}
