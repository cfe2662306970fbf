package winnow.ledger;

import java.time.LocalDate;
import java.util.Optional;
import winnow.workflows.BatchRef;
import winnow.workflows.Share;

/** A row of {@code list} that is stored whole. */
record ListRow(long id, String runId, boolean daily, LocalDate collectionDate, int batches) {
  static Optional<ListRow> find(Tx tx, String runId) {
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

  Share share() {
    return new Share(collectionDate, BatchRef.of(runId, daily, collectionDate, batches));
  }
}
