package winnow.workflows.activity;

import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;

/**
 * The ledger or the source is down. It carries {@code giveUpAfter} because workflows read no
 * configuration: their histories must replay under any. A failed fetch adds the date, which its run
 * does not know yet.
 */
public record Outage(
    Cause cause, String problem, Duration giveUpAfter, @Nullable LocalDate collectionDate) {
  private static final String TYPE = "Outage";

  public ApplicationFailure failure() {
    return ApplicationFailure.newFailure(problem, TYPE, this);
  }

  /** The outage that made an activity fail. A timeout means that its worker died or hung. */
  public static Outage of(ActivityFailure failure, Cause likely) {
    if (failure.getCause() instanceof ApplicationFailure cause && TYPE.equals(cause.getType())) {
      return cause.getDetails().get(Outage.class);
    }
    String problem =
        failure.getCause() instanceof ApplicationFailure cause
            ? "The worker failed with " + cause.getType() + "; its log has more."
            : "The worker stopped answering.";
    return new Outage(likely, problem, Duration.ofHours(1), null);
  }
}
