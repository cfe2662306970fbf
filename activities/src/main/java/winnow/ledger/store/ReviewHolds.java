package winnow.ledger.store;

import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import winnow.ledger.db.Tx;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Text;

/** Says whether a list is held for review now: by a limit that it tripped, or by a twin. */
public final class ReviewHolds {
  /** Why nothing of this batch's list may be sent. The words are fit for workflow history. */
  public static Optional<String> of(Tx tx, BatchRow batch) {
    Optional<String> twin = twinOf(tx, batch.listId());
    return batch.heldFor() == null
        ? twin
        : Optional.of(batch.heldFor() + twin.map(why -> " " + why).orElse(""));
  }

  /** Empty too if none of these batches has anything left to send. */
  public static Optional<String> of(Tx tx, BatchRef batches) {
    return BatchRow.where(
            tx,
            "run_id = ? AND number BETWEEN ? AND ? AND open > 0 AND stopped_by IS NULL LIMIT 1",
            batches.list(),
            batches.first(),
            batches.last())
        .stream()
        .findAny()
        .flatMap(batch -> of(tx, batch));
  }

  /**
   * Names one pair of twins that this list and another have both yet to send. Every claim asks, so
   * it has no join and no EXISTS, which PostgreSQL may start from the list's entries.
   */
  public static Optional<String> twinOf(Tx tx, long listId) {
    return tx.find(
        """
        SELECT (SELECT user_id FROM entry WHERE list_id = t.list_id AND batch = t.batch AND position = t.position) AS user_id,
          (SELECT reference FROM entry WHERE list_id = t.list_id AND batch = t.batch AND position = t.position) AS reference,
          (SELECT workflow_id FROM list WHERE id = t.other_list) AS other_workflow,
          (SELECT due_date FROM list WHERE id = t.other_list) AS other_date
        FROM twin t
        WHERE t.list_id = ?
          AND (SELECT e.stored = 'pending' AND NOT e.may_be_charged FROM entry_now e
            WHERE e.list_id = t.list_id AND e.batch = t.batch AND e.position = t.position)
          AND (SELECT e.stored = 'pending' AND NOT e.may_be_charged FROM entry_now e
            WHERE e.list_id = t.other_list AND e.batch = t.other_batch AND e.position = t.other_position)
        LIMIT 1
        """,
        row ->
            "This list and "
                + Text.line(row.text("other_workflow"), 300)
                + " (due "
                + row.text("other_date")
                + ") give different amounts for what may be one debt, such as that of user "
                + Text.line(row.text("user_id"), 300)
                + (row.textOrNull("reference") == null
                    ? ""
                    : " with the reference " + row.text("reference"))
                + ". Neither list is sent until the wrong one is cancelled, or approved without its wrong entries.",
        listId);
  }

  /**
   * For batches that are about to be cancelled. A recollect of their entries is held if their list
   * is.
   */
  public static void noteCancel(Tx tx, List<BatchRow> batches) {
    Set<Long> lists = new HashSet<>();
    for (BatchRow batch : batches) {
      if (lists.add(batch.listId()) && of(tx, batch).isPresent()) {
        tx.update("UPDATE list SET cancelled_in_review = TRUE WHERE id = ?", batch.listId());
      }
    }
  }

  /** An entry that has its outcome is nobody's twin. */
  public static void forgetClosedTwins(Tx tx, BatchRow batch) {
    Object[] args = {batch.listId(), batch.number()};
    String closed =
        "DELETE FROM twin WHERE %1$s = ? AND %2$s = ? AND 'pending' <> (SELECT e.outcome FROM entry e"
            + " WHERE e.list_id = twin.%1$s AND e.batch = twin.%2$s AND e.position = twin.%3$s)";
    if (tx.exists("SELECT 1 FROM twin" + Entries.OF_BATCH, args)) {
      tx.update(closed.formatted("list_id", "batch", "position"), args);
      tx.update(closed.formatted("other_list", "other_batch", "other_position"), args);
    }
  }

  private ReviewHolds() {}
}
