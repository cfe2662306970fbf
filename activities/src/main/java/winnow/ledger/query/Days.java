package winnow.ledger.query;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Totals;

/** Whether each collection date is complete, and was on time. */
public record Days(Ledger ledger) {
  /**
   * One collection date.
   *
   * @param totals summed over its lists, without who was left out
   * @param complete its daily list was fetched, and no entry is open
   * @param onTime that was so by the end of its hours
   * @param overdue its hours are over, and an entry is open
   * @param remarks about daily lists that are empty, or far from their recent size
   * @param purged how many of its entries are only counted, since a purge removed them
   */
  public record Day(
      Totals totals,
      boolean complete,
      boolean onTime,
      boolean overdue,
      List<String> remarks,
      long purged) {
    public LocalDate date() {
      return totals.collectionDate();
    }

    public String standing() {
      return complete
          ? (onTime ? "complete, on time" : "complete, late")
          : overdue
              ? "not complete, past its hours"
              : totals.open() > 0 ? "not complete" : "not complete, no daily list";
    }
  }

  /** The newest dates that have a list, and any older one with open entries. Oldest first. */
  public List<Day> recent(int count) {
    return ledger.snapshot(
        tx ->
            days(
                tx,
                "SELECT collection_date FROM (SELECT collection_date FROM day ORDER BY collection_date DESC LIMIT ?) AS newest"
                    + " UNION SELECT collection_date FROM batch_now WHERE "
                    + BatchRow.OPEN
                    + " ORDER BY 1",
                count));
  }

  /** The dates in this range that have a list. */
  static List<Day> between(Tx tx, LocalDate from, LocalDate to) {
    return days(
        tx,
        "SELECT collection_date FROM day WHERE collection_date BETWEEN ? AND ? ORDER BY 1",
        from,
        to);
  }

  private static List<Day> days(Tx tx, String dates, Object... args) {
    return tx.list(dates, row -> row.date("collection_date"), args).stream()
        .map(date -> of(tx, date))
        .toList();
  }

  static Day of(Tx tx, LocalDate date) {
    // A holiday that was added later moves the hours along with the calls.
    Instant closing = tx.calendar().cutOff(date);
    Totals totals =
        tx.find(
                "SELECT " + WorkflowResults.SUMS + " FROM batch_now WHERE collection_date = ?",
                row -> WorkflowResults.totals(row, date, List.of()),
                date)
            .orElseThrow();
    boolean open = totals.open() > 0;
    boolean complete = !open && isFetched(tx, date, Instant.ofEpochMilli(Long.MAX_VALUE));
    boolean onTime =
        isFetched(tx, date, closing)
            && tx.count(
                    "SELECT COUNT(*) FROM batch_now WHERE collection_date = ? AND stored_at <= ? AND (open > 0 OR finished_at > ?)",
                    date,
                    closing,
                    closing)
                == 0;
    return new Day(
        totals,
        complete,
        onTime,
        open && !tx.now().isBefore(closing),
        ListSizes.remarks(tx, date),
        tx.count(
            "SELECT SUM(b.total) FROM list l JOIN batch b ON b.list_id = l.id WHERE l.collection_date = ? AND l.purged_at IS NOT NULL",
            date));
  }

  /** After a weekend several lists share a date, and each that was scheduled must be there. */
  private static boolean isFetched(Tx tx, LocalDate date, Instant by) {
    List<LocalDate> fetched =
        tx.list(
            "SELECT due_date FROM list WHERE collection_date = ? AND daily AND stored_at <= ?",
            row -> row.date("due_date"),
            date,
            by);
    return !fetched.isEmpty()
        && Stream.iterate(
                date,
                due -> tx.calendar().collectionDate(due).equals(date),
                due -> due.minusDays(1))
            .allMatch(due -> fetched.contains(due) || ScheduledRuns.firstOn(tx, due).isEmpty());
  }

  /** When the newest daily list that has finished did so. */
  public Optional<Instant> lastDailyFinish() {
    return ledger.read(
        tx ->
            tx.find(
                """
        SELECT COALESCE((SELECT MAX(finished_at) FROM batch WHERE list_id = l.id), stored_at) AS finished FROM list l
        WHERE daily AND stored_at IS NOT NULL
          AND NOT EXISTS (SELECT 1 FROM batch WHERE list_id = l.id AND finished_at IS NULL)
        ORDER BY id DESC LIMIT 1
        """,
                row -> row.time("finished")));
  }
}
