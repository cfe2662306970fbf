package winnow.ledger.report;

import java.sql.SQLException;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.store.BatchAmounts;
import winnow.workflows.Amounts;

/**
 * A list, and who is answerable for it.
 *
 * @param review why it was held for review, or null if it never was
 * @param open whether any of its entries has no outcome yet
 */
public record RecordedList(
    ListHeader header,
    long entries,
    Amounts amounts,
    @Nullable String review,
    @Nullable String approvedBy,
    boolean open) {
  /** Over {@code stored_list list}. */
  static final String COLUMNS =
      "*, (SELECT SUM(total) FROM batch WHERE list_id = list.id) AS entries,"
          + " (SELECT SUM(open) FROM batch WHERE list_id = list.id) AS open_entries";

  static RecordedList of(Tx tx, Row row) throws SQLException {
    return new RecordedList(
        ListHeader.of(row),
        row.number("entries"),
        BatchAmounts.where(tx, "list_id = ?", row.number("id")),
        row.textOrNull("review"),
        row.textOrNull("approved_by"),
        row.number("open_entries") > 0);
  }
}
