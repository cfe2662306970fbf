package winnow.ledger.debt;

import java.time.Instant;
import java.time.LocalDate;
import winnow.entry.EntryKey;
import winnow.workflows.format.LowercaseEnum;

/**
 * The retries of a debt that has failed for a reason in {@code retries.reasons}.
 *
 * @param failed its newest failure
 * @param firstDate the collection date of its first try
 * @param dueAt when the next try may be sent
 * @param retryOn the day on which that try would take the money
 * @param expiresAt from when no try may be sent
 */
public record RetryPlan(
    State state,
    EntryKey failed,
    Instant firstTriedAt,
    LocalDate firstDate,
    Instant dueAt,
    LocalDate retryOn,
    Instant expiresAt) {

  /** Whether another try is to come. */
  public enum State implements LowercaseEnum {
    PLANNED,
    /** Planned, but the debt is withdrawn. It goes on if that is undone. */
    PAUSED,
    /** Not for this failure. A later one may be retried, if tries are left. */
    OVER,
    /** Never again. */
    ENDED
  }

  boolean isOpen() {
    return state == State.PLANNED || state == State.PAUSED;
  }

  RetryPlan in(State next) {
    return new RetryPlan(next, failed, firstTriedAt, firstDate, dueAt, retryOn, expiresAt);
  }
}
