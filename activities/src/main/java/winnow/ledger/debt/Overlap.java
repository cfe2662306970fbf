package winnow.ledger.debt;

import java.util.Map;
import winnow.ledger.db.Sql;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;

/**
 * Whether a batch's pending entries have anything in common with other entries: a reference, a user
 * on its collection date, or a copy. Most batches have not, and their claims then skip the searches
 * that would find nothing.
 *
 * <p>Only a new list can bring such an entry. So "none" is kept on the batch, with the serial of
 * the newest list, and holds until another list is stored.
 */
public enum Overlap {
  NONE,
  POSSIBLE;

  private static final String NEWEST_LIST = "(SELECT MAX(stored_serial) FROM list)";
  private static final String THIS_BATCH = " WHERE list_id = :list AND number = :batch";

  private static final String COPIES =
      "SELECT 1 FROM entry WHERE follows_list = :list AND follows_batch = :batch";

  private static final String SHARED =
      "SELECT 1 FROM entry e WHERE list_id = :list AND batch = :batch AND outcome = 'pending' AND ("
          + Sql.exists(
              "entry o WHERE o.collection_date || o.user_key = e.collection_date || e.user_key AND (o.list_id <> e.list_id OR o.batch <> e.batch)")
          + " OR (e.reference || '' IS NOT NULL AND "
          + DebtEntries.SHARES_ITS_REFERENCE
          + "))";

  /** For a writing transaction. */
  public static Overlap of(Tx tx, BatchRow batch) {
    Map<String, ?> args = Map.of("list", batch.listId(), "batch", batch.number());
    if (tx.exists(
        "SELECT 1 FROM batch" + THIS_BATCH + " AND no_overlap_as_of = " + NEWEST_LIST, args)) {
      return NONE;
    } else if (tx.exists(COPIES, args) || tx.exists(SHARED, args)) {
      return POSSIBLE;
    }
    tx.update("UPDATE batch SET no_overlap_as_of = " + NEWEST_LIST + THIS_BATCH, args);
    return NONE;
  }
}
