package winnow.ledger.query;

import java.time.Duration;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Totals;

/**
 * The ledger in numbers, for metrics. They are read, not counted in memory, so a restart keeps them
 * true.
 *
 * @param entries of all lists, ever
 * @param oldestOpen how long the oldest open entry has been in the ledger
 */
public record LedgerTotals(Totals entries, Duration oldestOpen) {
  public static LedgerTotals of(Ledger ledger) {
    return ledger.snapshot(
        tx -> new LedgerTotals(WorkflowResults.counts(tx, tx.today(), "TRUE"), oldestOpen(tx)));
  }

  private static Duration oldestOpen(Tx tx) {
    String sql =
        "SELECT stored_at FROM batch_now WHERE "
            + BatchRow.OPEN
            + " AND open > 0 ORDER BY list_id LIMIT 1";
    return tx.find(sql, row -> Duration.between(row.time("stored_at"), tx.now()))
        .orElse(Duration.ZERO);
  }
}
