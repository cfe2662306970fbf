package winnow.ledger.store;

import java.time.LocalDate;
import java.util.Optional;
import winnow.ledger.db.Tx;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;

/** A row of {@code list} that is stored whole. */
public record ListRow(long id, String runId, boolean daily, LocalDate collectionDate, int batches) {
  public static Optional<ListRow> find(Tx tx, String runId) {
    return tx.find(
        "SELECT * FROM list WHERE run_id = ? AND stored_at IS NOT NULL",
        row ->
            new ListRow(
                row.number("id"),
                runId,
                row.flag("daily"),
                row.date("collection_date"),
                row.integer("batches")),
        runId);
  }

  public AssignedBatches allBatches() {
    return new AssignedBatches(collectionDate, BatchRef.of(runId, daily, collectionDate, batches));
  }
}
