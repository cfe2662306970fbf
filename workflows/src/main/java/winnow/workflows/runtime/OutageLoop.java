package winnow.workflows.runtime;

import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import java.util.function.Supplier;
import winnow.workflows.Cause;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.Outage;
import winnow.workflows.page.RunStatusView;

/**
 * Repeats an activity that fails, and shows the outage meanwhile. Temporal's own retry policy would
 * hide it.
 */
public record OutageLoop(RunStatusView view, PollTimer timer) {
  /** Runs a short activity on the ledger alone. */
  public <T> T onLedger(String summary, Function<CollectionActivities, T> activity) {
    return untilItWorks(Cause.LEDGER, () -> activity.apply(ActivityStubs.local(summary)));
  }

  /** {@code likely} is the cause that is shown if the failure names none. */
  public <T> T untilItWorks(Cause likely, Supplier<T> activity) {
    return untilItWorks(likely, activity, activity);
  }

  /** Runs {@code first}, and after each failure {@code again}. */
  public <T> T untilItWorks(Cause likely, Supplier<T> first, Supplier<T> again) {
    Instant since = null;
    while (true) {
      try {
        T result = (since == null ? first : again).get();
        view.outageIsOver();
        return result;
      } catch (ActivityFailure failure) {
        if (failure.getCause() instanceof CanceledFailure cancelled) {
          throw cancelled;
        }
        if (failure.getCause() instanceof ApplicationFailure cause && cause.isNonRetryable()) {
          view.endedEarly();
          throw ApplicationFailure.newNonRetryableFailure(
              cause.getOriginalMessage(), cause.getType());
        }
        Outage outage = Outage.of(failure, likely);
        Instant now = Instant.ofEpochMilli(Workflow.currentTimeMillis());
        since = since == null ? now : since;
        Duration left = outage.giveUpAfter().minus(Duration.between(since, now));
        boolean tooLong = left.toMillis() <= 0;
        if (tooLong && CollectionInput.underCron()) {
          view.endedEarly();
          throw ApplicationFailure.newNonRetryableFailure(
              outage.problem() + " This run gives up, so that the next one can fire.", "Outage");
        }
        view.outage(outage, tooLong);
        timer.sleep(outage.cause().word(), tooLong ? null : left);
      }
    }
  }
}
