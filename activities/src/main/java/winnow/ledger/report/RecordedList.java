package winnow.ledger.report;

import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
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
  /** Oldest first. */
  static void forEach(Tx tx, Selection selection, long most, Consumer<RecordedList> action) {
    String ofList = " FROM batch WHERE list_id = list.id)";
    tx.forEach(
        "SELECT *, (SELECT SUM(total)"
            + ofList
            + " AS entries, (SELECT SUM(open)"
            + ofList
            + " AS open_entries FROM stored_list list WHERE "
            + selected(selection)
            + " ORDER BY collection_date, id LIMIT "
            + most,
        row ->
            new RecordedList(
                ListHeader.of(row),
                row.number("entries"),
                BatchAmounts.where(tx, "list_id = ?", row.number("id")),
                row.textOrNull("review"),
                row.textOrNull("approved_by"),
                row.number("open_entries") > 0),
        action,
        selection.args());
  }

  static long count(Tx tx, Selection selection) {
    return tx.count(
        "SELECT COUNT(*) FROM stored_list WHERE " + selected(selection), selection.args());
  }

  /** An empty list has no batch to be found by. */
  private static String selected(Selection selection) {
    return selection.by() == Selection.By.COLLECTION_DATE
        ? selection.batches()
        : "id IN (SELECT list_id FROM batch_now WHERE " + selection.batches() + ")";
  }
}
