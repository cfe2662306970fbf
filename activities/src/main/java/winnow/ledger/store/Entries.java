package winnow.ledger.store;

import java.util.Set;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.ledger.db.Tx;
import winnow.provider.CallEntries;

/** Reads a batch's entries. */
public final class Entries {
  /** The columns that {@link Row#entry} reads. */
  public static final String COLUMNS =
      "position, user_key, user_id, reference, fields, amount, currency";

  static final String OF_BATCH = " WHERE list_id = ? AND batch = ?";

  /** The entries of an attempt, in the order of its request. */
  public static CallEntries of(Tx tx, AttemptRow attempt) {
    String tag = attempt.debitTag();
    return new CallEntries(
        tx.list(
            "SELECT "
                + COLUMNS
                + ", slot, COALESCE(try_number, 1) AS try_number FROM entry"
                + OF_BATCH
                + " AND (round IS NULL OR round >= ?) ORDER BY position",
            row ->
                new Debit(
                    row.entry(),
                    tag == null ? null : new DebitId(tag, row.integer("slot")),
                    row.integer("try_number")),
            attempt.listId(),
            attempt.batch(),
            attempt.round()),
        attempt.reordered());
  }

  /** The positions of those that are on record as charged by this attempt. */
  public static Set<Integer> collectedBy(Tx tx, AttemptRow attempt) {
    return Set.copyOf(
        tx.list(
            "SELECT position FROM entry" + OF_BATCH + " AND outcome = 'collected' AND round = ?",
            row -> row.integer("position"),
            attempt.listId(),
            attempt.batch(),
            attempt.round()));
  }

  private Entries() {}
}
