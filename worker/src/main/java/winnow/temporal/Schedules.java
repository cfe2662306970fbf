package winnow.temporal;

import java.util.List;
import winnow.config.Config;

/** Every Schedule that Winnow can have, whether or not its feature is configured. */
public final class Schedules {
  public static List<WorkerSchedule> of(Config config) {
    String queue = config.taskQueue();
    return List.of(
        WorkerSchedule.daily(queue, config.policy().schedule(), config.calendar().zone()));
  }

  private Schedules() {}
}
