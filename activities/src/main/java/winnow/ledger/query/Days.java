package winnow.ledger.query;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.shortfall.Acks;
import winnow.ledger.shortfall.Shortfalls;
import winnow.ledger.store.BatchAmounts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Amounts;
import winnow.workflows.Totals;
import winnow.workflows.format.Json;

/** Whether each collection date is complete, and was on time. */
public record Days(Ledger ledger) {
  /**
   * One collection date.
   *
   * @param totals summed over its lists, without who was left out
   * @param shortfall whether it has one that no person has seen
   * @param cancelled whether entries were cancelled, none was sent, and nobody has acknowledged
   *     that
   * @param complete its daily list was fetched, no entry is open, and neither of those is true
   * @param onTime that was so by the end of its hours, but for results that the provider gave later
   * @param overdue its hours are over, and an entry is open that is not submitted
   * @param remarks about daily lists that are empty, or far from their recent size
   * @param purged how many of its entries are only counted, since a purge removed them
   */
  public record Day(
      Totals totals,
      Amounts amounts,
      Returns returns,
      boolean shortfall,
      boolean cancelled,
      boolean complete,
      boolean onTime,
      boolean overdue,
      List<String> remarks,
      long purged) {
    public LocalDate date() {
      return totals.collectionDate();
    }

    /** As a JSON report and an export's manifest give it. */
    public ObjectNode json() {
      ObjectNode json = Json.MAPPER.valueToTree(totals);
      json.remove("left_out");
      json.put("complete", complete).put("on_time", onTime).put("purged", purged);
      remarks.forEach(json.putArray("remarks")::add);
      return json;
    }

    /** Whether it is complete and on time, in words. */
    public String completeness() {
      if (complete) {
        return onTime ? "complete, on time" : "complete, late";
      } else if (totals.open() > 0) {
        return overdue ? "not complete, past its hours" : "not complete";
      } else if (shortfall) {
        return "not complete, it has a shortfall";
      }
      return cancelled ? "not complete, its entries were cancelled" : "not complete, no daily list";
    }
  }

  /** The newest dates that have a list, and any older one with open entries. Oldest first. */
  public List<Day> recent(int count) {
    String dates =
        "SELECT collection_date FROM (SELECT collection_date FROM day ORDER BY collection_date DESC LIMIT ?) AS newest"
            + " UNION SELECT collection_date FROM batch_now WHERE "
            + BatchRow.OPEN
            + " ORDER BY 1";
    return ledger.snapshot(tx -> days(tx, dates, count));
  }

  /** The dates in this range that have a list. */
  public static List<Day> between(Tx tx, LocalDate from, LocalDate to) {
    String dates =
        "SELECT collection_date FROM day WHERE collection_date BETWEEN ? AND ? ORDER BY 1";
    return days(tx, dates, from, to);
  }

  /** The entries that were due on a closed day, and so have a later collection date. */
  public record Moved(LocalDate due, LocalDate collectionDate, long entries) {}

  /** Those that were due in this range, and are collected after it. */
  public static List<Moved> movedPast(Tx tx, LocalDate from, LocalDate to) {
    return tx.list(
        "SELECT l.due_date, l.collection_date, SUM(b.total) AS entries FROM stored_list l JOIN batch b ON b.list_id = l.id"
            + " WHERE l.due_date BETWEEN ? AND ? AND l.collection_date > ? GROUP BY 1, 2 ORDER BY 1, 2",
        row -> new Moved(row.date("due_date"), row.date("collection_date"), row.number("entries")),
        from,
        to,
        to);
  }

  private static List<Day> days(Tx tx, String dates, Object... args) {
    ScheduleHistory schedule = new ScheduleHistory(tx);
    return tx.list(dates, row -> row.date("collection_date"), args).stream()
        .map(date -> of(tx, schedule, date))
        .toList();
  }

  private static Day of(Tx tx, ScheduleHistory schedule, LocalDate date) {
    // A holiday that was added later moves the hours along with the calls.
    Instant closing = tx.calendar().cutOff(date);
    Totals totals = WorkflowResults.counts(tx, date, "collection_date = ?", date);
    boolean open = totals.open() > 0;
    boolean shortfall = !Shortfalls.on(tx, date).isEmpty();
    boolean cancelled =
        totals.cancelled() > 0
            && totals.collected() + totals.rejected() + totals.open() == 0
            && !Acks.since(tx, date, lastFinish(tx, date));
    boolean complete =
        !open
            && !shortfall
            && !cancelled
            && isFetched(tx, schedule, date, Instant.ofEpochMilli(Long.MAX_VALUE));
    String late =
        "SELECT COUNT(*) FROM batch_now WHERE collection_date = ? AND stored_at <= ? AND (sent_at IS NULL OR sent_at > ?)";
    boolean onTime =
        !shortfall
            && !cancelled
            && isFetched(tx, schedule, date, closing)
            && tx.count(late, date, closing, closing) == 0;
    return new Day(
        totals,
        BatchAmounts.where(tx, "collection_date = ?", date),
        Returns.where(tx, "collection_date = ?", date),
        shortfall,
        cancelled,
        complete,
        onTime,
        open
            && !tx.now().isBefore(closing)
            && tx.exists(
                "SELECT 1 FROM batch_now WHERE collection_date = ? AND open > submitted", date),
        tx.list(
            "SELECT size_remark FROM list WHERE collection_date = ? AND size_remark IS NOT NULL GROUP BY size_remark ORDER BY MIN(id)",
            row -> row.text("size_remark"),
            date),
        tx.count(
            "SELECT SUM(b.total) FROM list l JOIN batch b ON b.list_id = l.id WHERE l.collection_date = ? AND l.purged_at IS NOT NULL",
            date));
  }

  private static Instant lastFinish(Tx tx, LocalDate date) {
    return Instant.ofEpochMilli(
        tx.count("SELECT MAX(finished_at) FROM batch_now WHERE collection_date = ?", date));
  }

  /** After a weekend several lists share a date, and each that was scheduled must be there. */
  private static boolean isFetched(Tx tx, ScheduleHistory schedule, LocalDate date, Instant by) {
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
            .allMatch(
                due ->
                    fetched.contains(due)
                        || ScheduledRuns.unacknowledgedFiring(tx, schedule, due).isEmpty());
  }

  /** When the newest daily list that has finished did so. */
  public Optional<Instant> lastDailyFinish() {
    return ledger.read(
        tx ->
            tx.find(
                """
        SELECT COALESCE((SELECT MAX(finished_at) FROM batch WHERE list_id = l.id), stored_at) AS finished FROM stored_list l
        WHERE daily
          AND NOT EXISTS (SELECT 1 FROM batch WHERE list_id = l.id AND finished_at IS NULL)
        ORDER BY id DESC LIMIT 1
        """,
                row -> row.time("finished")));
  }
}
