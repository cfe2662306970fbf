package winnow.temporal;

import java.time.Duration;
import java.util.List;
import winnow.config.Config;
import winnow.workflows.ArchiveWorkflow;
import winnow.workflows.ReconciliationWorkflow;
import winnow.workflows.RetryCollectionWorkflow;

/** Every Schedule that Winnow can have, whether or not its feature is configured. */
public final class Schedules {
  public static List<WorkerSchedule> of(Config config) {
    String queue = config.taskQueue();
    return List.of(
        WorkerSchedule.daily(queue, config.policy().schedule(), config.calendar().zone()),
        new WorkerSchedule(
            queue,
            "archive",
            ArchiveWorkflow.class,
            "lake",
            config
                .lake()
                .map(lake -> WorkerSchedule.Timing.every(lake.every()).oneAtATime())
                .orElse(null)),
        new WorkerSchedule(
            queue,
            "reconcile",
            ReconciliationWorkflow.class,
            "statements",
            config
                .statementTimes()
                .map(
                    cron -> WorkerSchedule.Timing.cron(cron, config.calendar().zone()).oneAtATime())
                .orElse(null)),
        new WorkerSchedule(
            queue,
            "retries",
            RetryCollectionWorkflow.class,
            "retries",
            config.policy().retries().isOn()
                ? WorkerSchedule.Timing.every(Duration.ofHours(1))
                : null));
  }

  private Schedules() {}
}
