package winnow.workflows.runtime;

import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Supplier;
import winnow.workflows.Cause;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.Outage;

/** Retries activities from the workflow, where Temporal's own retries would hide an outage. */
record OutageRetries(RunStatusView view, PollTimer timer) {
  /** Tries until it works, and shows the outage meanwhile. */
  <T> T untilItWorks(Cause likely, Supplier<T> activity) {
    Instant since = null;
    while (true) {
      try {
        T result = activity.get();
        view.outageIsOver();
        return result;
      } catch (ActivityFailure failure) {
        if (failure.getCause() instanceof CanceledFailure cancelled) {
          throw cancelled;
        }
        if (failure.getCause() instanceof ApplicationFailure cause && cause.isNonRetryable()) {
          view.endedWithoutList();
          throw ApplicationFailure.newNonRetryableFailure(
              cause.getOriginalMessage(), cause.getType());
        }
        Outage outage = Outage.of(failure, likely);
        Instant now = Instant.ofEpochMilli(Workflow.currentTimeMillis());
        since = since == null ? now : since;
        Duration left = outage.giveUpAfter().minus(Duration.between(since, now));
        boolean tooLong = left.toMillis() <= 0;
        if (tooLong && CollectionInput.underCron()) {
          view.endedWithoutList();
          throw ApplicationFailure.newNonRetryableFailure(
              outage.problem() + " This run gives up, so that the next one can fire.", "Outage");
        }
        view.outage(outage, tooLong);
        timer.sleep(outage.cause().word(), tooLong ? null : left);
      }
    }
  }
}
