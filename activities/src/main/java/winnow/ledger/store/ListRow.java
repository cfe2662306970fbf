package winnow.ledger.store;

import java.time.LocalDate;
import java.util.Optional;
import winnow.ledger.db.Tx;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;

/** A row of {@code list} that is stored whole. */
public record ListRow(long id, String runId, boolean daily, LocalDate collectionDate, int batches) {
  /** The rows of a table with a {@code list_id} whose list has one collection date. */
  public static final String OF_DATE =
      "list_id IN (SELECT id FROM stored_list WHERE collection_date = ?)";

  public static Optional<ListRow> find(Tx tx, String runId) {
    return tx.find(
        "SELECT id, daily, collection_date, batches FROM stored_list WHERE run_id = ?",
        row ->
            new ListRow(
                row.number("id"),
                runId,
                row.flag("daily"),
                row.date("collection_date"),
                row.integer("batches")),
        runId);
  }

  /** Whether this collection date or due date has a list that no purge has taken. */
  public static boolean hasEntriesOn(Tx tx, LocalDate date) {
    return tx.exists(
        "SELECT 1 FROM stored_list WHERE (collection_date = ? OR due_date = ?) AND purged_at IS NULL",
        date,
        date);
  }

  public AssignedBatches allBatches() {
    return new AssignedBatches(collectionDate, BatchRef.of(runId, daily, collectionDate, batches));
  }
}
