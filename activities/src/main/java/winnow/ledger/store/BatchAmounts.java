package winnow.ledger.store;

import java.sql.SQLException;
import java.util.List;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Json;

/** The sums of money that each batch keeps, so that no total has to read entries. */
public final class BatchAmounts {
  /**
   * The total over the rows of {@code batch_now} that meet a condition. Entries that an attempt
   * holds count as in doubt, as they do in the counts.
   */
  public static Amounts where(Tx tx, String condition, Object... args) {
    return total(tx, "SELECT * FROM batch_now WHERE " + condition, args);
  }

  /** The total of a list that may not be stored whole yet. */
  public static Amounts ofList(Tx tx, long listId) {
    return total(tx, "SELECT *, 0 AS in_doubt FROM batch WHERE list_id = ?", listId);
  }

  private static Amounts total(Tx tx, String batches, Object... args) {
    return Amounts.total(tx.list(batches, row -> of(tx, row), args));
  }

  private static Amounts of(Tx tx, Row batch) throws SQLException {
    String stored = batch.textOrNull("amounts");
    if (stored == null) {
      return new Amounts(List.of(), 0, batch.number("total"));
    }
    Amounts amounts =
        batch.integer("amounts_open") == batch.integer("open")
            ? Json.MAPPER.convertValue(Json.read(stored), Amounts.class)
            : fromEntries(tx, batch.number("list_id"), batch.integer("number"));
    return batch.integer("in_doubt") > 0
        ? amounts.relabel(Outcome.PENDING, Outcome.IN_DOUBT)
        : amounts;
  }

  /** Stores the batch's sums as its entries have them now. */
  public static void refresh(Tx tx, long listId, int batch) {
    tx.update(
        "UPDATE batch SET amounts = ?, amounts_open = open WHERE list_id = ? AND number = ?",
        Json.write(fromEntries(tx, listId, batch)),
        listId,
        batch);
  }

  private static Amounts fromEntries(Tx tx, long listId, int batch) {
    return Amounts.total(
        tx.list(
            "SELECT outcome, amount, currency, COUNT(*) AS n FROM entry"
                + Entries.OF_BATCH
                + " GROUP BY outcome, amount, currency",
            row -> row.amount().times(row.number("n"), row.word("outcome", Outcome.class)),
            listId,
            batch));
  }

  private BatchAmounts() {}
}
