package winnow.ledger;

import java.time.Duration;
import java.util.List;
import winnow.workflows.Totals;

/**
 * The ledger in numbers, for metrics. They are read, not counted in memory, so a restart keeps them
 * true.
 *
 * @param entries of all lists, ever
 * @param oldestOpen how long the oldest open entry has been in the ledger
 */
public record Gauges(Totals entries, Duration oldestOpen) {
  public static Gauges of(Ledger ledger) {
    return ledger.snapshot(
        tx ->
            new Gauges(
                tx.find(
                        "SELECT " + Results.SUMS + " FROM batch_now",
                        row -> Results.totals(row, tx.calendar().dateOf(tx.now()), List.of()))
                    .orElseThrow(),
                tx.find(
                        "SELECT stored_at FROM batch_now WHERE "
                            + BatchRow.OPEN
                            + " AND open > 0 ORDER BY list_id LIMIT 1",
                        row -> Duration.between(row.time("stored_at"), tx.now()))
                    .orElse(Duration.ZERO)));
  }
}
