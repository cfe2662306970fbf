package winnow.ledger.query;

import java.util.Optional;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.entry.References;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.Entries;

/** Finds whose debt a reference or a debit ID is. */
public record DebtOwners(Ledger ledger) {
  private static final String SELECT = "SELECT " + Entries.COLUMNS + " FROM entry_now WHERE ";

  /**
   * An entry of the user that the reference belongs to: the one for whom it is collected or open,
   * or else the last one who had it.
   */
  public Optional<Entry> ofReference(String reference) {
    String sql =
        SELECT
            + "reference = ? ORDER BY stored IN ('collected', 'pending') DESC, stored = 'invalid', list_id DESC, position LIMIT 1";
    return ledger.read(tx -> tx.find(sql, Row::entry, References.keyOf(reference)));
  }

  public Optional<Entry> ofDebit(DebitId debit) {
    String sql = SELECT + "list_id = ? AND batch = ? AND slot = ?";
    return ledger.read(
        tx ->
            AttemptRow.where(tx, "debit_tag = ?", debit.tag()).stream()
                .findAny()
                .flatMap(
                    call -> tx.find(sql, Row::entry, call.listId(), call.batch(), debit.slot())));
  }
}
