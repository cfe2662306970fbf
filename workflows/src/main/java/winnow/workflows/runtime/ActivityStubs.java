package winnow.workflows.runtime;

import io.temporal.activity.ActivityCancellationType;
import io.temporal.activity.ActivityOptions;
import io.temporal.activity.LocalActivityOptions;
import io.temporal.common.Priority;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import winnow.workflows.activity.CollectionActivities;

/** How each activity is run. None is repeated by Temporal: {@link OutageLoop} does that. */
public final class ActivityStubs {
  /**
   * An activity on the task queue, which is the back pressure, and visible in the Web UI while it
   * runs. Its heartbeat finds a dead worker; the provider's and the source's deadlines bound it.
   */
  public static CollectionActivities queued(String summary, Priority priority) {
    return queued(CollectionActivities.class, summary, priority);
  }

  public static <T> T queued(Class<T> activities, String summary, Priority priority) {
    return Workflow.newActivityStub(
        activities,
        ActivityOptions.newBuilder()
            .setStartToCloseTimeout(Duration.ofDays(1))
            .setPriority(priority)
            .setHeartbeatTimeout(Duration.ofSeconds(20))
            .setRetryOptions(once())
            .setCancellationType(ActivityCancellationType.WAIT_CANCELLATION_COMPLETED)
            .setSummary(summary)
            .build());
  }

  /** A short step on the ledger alone, which must not queue behind thousands of calls. */
  public static CollectionActivities local(String summary) {
    return local(CollectionActivities.class, summary);
  }

  public static <T> T local(Class<T> activities, String summary) {
    return Workflow.newLocalActivityStub(
        activities,
        LocalActivityOptions.newBuilder()
            .setStartToCloseTimeout(Duration.ofMinutes(5))
            .setRetryOptions(once())
            // Entries' other fields stay out of history.
            .setDoNotIncludeArgumentsIntoMarker(true)
            .setSummary(summary)
            .build());
  }

  private static RetryOptions once() {
    return RetryOptions.newBuilder().setMaximumAttempts(1).build();
  }

  private ActivityStubs() {}
}
