package winnow.temporal;

import java.util.List;
import winnow.config.Config;
import winnow.workflows.ArchiveWorkflow;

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
                .orElse(null)));
  }

  private Schedules() {}
}
