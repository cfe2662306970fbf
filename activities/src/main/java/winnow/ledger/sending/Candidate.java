package winnow.ledger.sending;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.entry.Lineage;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.workflows.Outcome;

/**
 * An entry that is about to be screened.
 *
 * @param lineage null unless a recollect or a retry copied it from another entry
 */
record Candidate(Entry entry, int slot, @Nullable Lineage lineage, int tryNumber) {
  /** In the list's order. */
  static List<Candidate> pendingIn(Tx tx, BatchRow batch) {
    return of(tx, batch, Outcome.PENDING);
  }

  static List<Candidate> of(Tx tx, BatchRow batch, Outcome outcome) {
    return tx.list(
        "SELECT "
            + Entries.COLUMNS
            + ", slot, follows_list, follows_batch, follows_position, due_date, screen_from, details, COALESCE(try_number, 1) AS try_number"
            + " FROM entry WHERE list_id = ? AND batch = ? AND outcome = ? ORDER BY position",
        row ->
            new Candidate(
                row.entry(), row.integer("slot"), row.lineage(), row.integer("try_number")),
        batch.listId(),
        batch.number(),
        outcome);
  }

  LocalDate dueDate(BatchRow batch) {
    return lineage == null ? batch.dueDate() : lineage.dueDate();
  }

  Debit debit(String tag) {
    return new Debit(entry, new DebitId(tag, slot), tryNumber);
  }
}
