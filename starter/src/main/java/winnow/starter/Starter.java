package winnow.starter;

import io.temporal.client.WorkflowClient;
import java.time.LocalDate;
import java.util.List;
import winnow.workflows.DebtView;

/**
 * How another service starts collections, and asks about debts. A test can stand in for it, and for
 * {@link CollectionHandle}, with a mock.
 *
 * <p>Each start takes a key of the caller's choosing. The same key again gives the same collection,
 * finished or not, for as long as Temporal retains it, so a start is safe to repeat. After that the
 * date keeps anybody from being charged twice: repeat it too, and do not compute it afresh.
 */
public interface Starter {
  /** Temporal takes 2 MiB, of which the rest of the input needs a little. */
  int MOST_LIST_BYTES = (2 << 20) - 1024;

  /** For workers on the default task queue. */
  static Starter on(WorkflowClient client) {
    return on(client, "collections");
  }

  static Starter on(WorkflowClient client, String taskQueue) {
    return new TemporalStarter(client, taskQueue, null);
  }

  /** A starter whose lists and withdrawals are on record as this person's or service's. */
  Starter by(String name);

  /**
   * Collects from these entries, as the workflow {@code collect-KEY}.
   *
   * @param entries user IDs (numbers, strings or UUIDs), or maps or records with a {@code user_id}
   * @throws IllegalArgumentException if the list is too long for Temporal, or if this key was used
   *     for other entries or another date. Nothing is started then.
   */
  CollectionHandle collect(String key, LocalDate date, List<?> entries);

  /**
   * Fetches and collects the list that is due on this date, as the workflow {@code daily-KEY}.
   *
   * @throws IllegalArgumentException if this key was used for another date
   */
  CollectionHandle daily(String key, LocalDate date);

  /** A collection that is already there, or one of its batches. */
  CollectionHandle find(String workflowId);

  /**
   * Where these debts stand, in the order given.
   *
   * @throws io.temporal.client.WorkflowFailedException if a reference is not well formed, or no
   *     worker has answered within a minute
   */
  List<DebtView> debts(List<String> references);

  /**
   * Says that these debts are not to be collected, and gives them as they then stand. One that is
   * paid or {@code SENDING} has been charged, or may have been. The withdrawal counts once this
   * returns, so it waits for as long as no worker can record it. It is safe to repeat.
   *
   * @param note why, for the record
   */
  List<DebtView> withdraw(List<String> references, String note);
}
