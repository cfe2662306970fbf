package winnow.workflows.activity;

import io.temporal.activity.ActivityInterface;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Reconciliation;

/**
 * What the workflows do about statements and retries. Each can run any number of times. One that
 * cannot reach the ledger or the feed throws an {@link Outage}'s failure.
 */
@ActivityInterface
public interface BankActivities {
  /** Fetches the lines since the last fetch, and records them. No line reaches history. */
  Reconciliation fetchStatement();

  /** Stores this run's list of the retries that are due, once. Null if none is. */
  @Nullable AssignedBatches listDueRetries(ListOrigin origin);
}
