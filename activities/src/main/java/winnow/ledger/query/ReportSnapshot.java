package winnow.ledger.query;

import static java.util.stream.Collectors.toSet;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.EntryOutcome;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Totals;

/** Some collection dates as the ledger has them at one moment, for a report or an export. */
public final class ReportSnapshot {
  private static final String IN_RANGE = " WHERE collection_date BETWEEN ? AND ?";

  private final Tx tx;
  private final LocalDate from;
  private final LocalDate to;
  private final List<Days.Day> days;

  private ReportSnapshot(Tx tx, LocalDate from, LocalDate to) {
    this.tx = tx;
    this.from = from;
    this.to = to;
    this.days = Days.between(tx, from, to);
  }

  /** What is done with an extract, which is of no use afterwards. */
  @FunctionalInterface
  public interface Use {
    void accept(ReportSnapshot extract) throws IOException;
  }

  /** It holds up no writer, however long {@code use} takes. */
  public static void read(Ledger ledger, LocalDate from, LocalDate to, Use use) {
    var unused =
        ledger.snapshot(
            tx -> {
              try {
                use.accept(new ReportSnapshot(tx, from, to));
                return true;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  /** The dates in this range that have a list or an act. */
  public static List<LocalDate> dates(Ledger ledger, LocalDate from, LocalDate to) {
    return ledger.read(
        tx ->
            tx.list(
                "SELECT collection_date FROM day"
                    + IN_RANGE
                    + " UNION SELECT collection_date FROM act"
                    + IN_RANGE
                    + " ORDER BY 1",
                row -> row.date("collection_date"),
                from,
                to,
                from,
                to));
  }

  public LocalDate from() {
    return from;
  }

  public LocalDate to() {
    return to;
  }

  public Instant takenAt() {
    return tx.now().truncatedTo(ChronoUnit.MILLIS);
  }

  public BusinessCalendar calendar() {
    return tx.calendar();
  }

  /** Those that have a list, oldest first. */
  public List<Days.Day> days() {
    return days;
  }

  /** The business days that have no list, between the ledger's first list and today. */
  public List<LocalDate> missing() {
    Set<LocalDate> listed = days.stream().map(Days.Day::date).collect(toSet());
    LocalDate last = Collections.min(List.of(to, calendar().dateOf(tx.now())));
    return tx
        .find(
            "SELECT collection_date FROM day ORDER BY 1 LIMIT 1",
            row -> row.date("collection_date"))
        .stream()
        .flatMap(
            first ->
                Stream.iterate(
                    Collections.max(List.of(first, from)),
                    date -> !date.isAfter(last),
                    date -> date.plusDays(1)))
        .filter(date -> !listed.contains(date) && calendar().closure(date).isEmpty())
        .toList();
  }

  /** How many entries of the totals {@link #forEachEntry} no longer has. */
  public long purged() {
    return days.stream().mapToLong(Days.Day::purged).sum();
  }

  /** Over all the days, under the first date of the range. */
  public Totals totals() {
    return days.stream()
        .map(Days.Day::totals)
        .reduce(new Totals(from, 0, 0, 0, 0, 0, 0, 0, 0, List.of()), Totals::plus);
  }

  /**
   * Streams the entries that are not purged. A batch at a time, so that no database sorts a list.
   */
  public void forEachEntry(Consumer<EntryOutcome> action) {
    record Stored(long id, int batches) {}
    for (Stored list :
        tx.list(
            "SELECT id, batches FROM list"
                + IN_RANGE
                + " AND stored_at IS NOT NULL AND purged_at IS NULL ORDER BY collection_date, id",
            row -> new Stored(row.number("id"), row.integer("batches")),
            from,
            to)) {
      for (int number = 1; number <= list.batches(); number++) {
        EntryOutcome.forEachOf(tx, BatchRow.get(tx, list.id(), number), action);
      }
    }
  }

  public void forEachAct(Consumer<RecordedAct> action) {
    tx.forEach("SELECT * FROM act" + IN_RANGE + " ORDER BY id", RecordedAct::of, action, from, to);
  }

  /**
   * A batch and its calls.
   *
   * @param rounds how many attempts it had
   * @param attempts the first of them
   */
  public record Batch(
      String workflowId, Totals totals, int rounds, List<RecordedAttempt> attempts) {}

  public long batchCount() {
    return tx.count("SELECT SUM(batches) FROM list" + IN_RANGE, from, to);
  }

  /** Open batches first, and then those that took the most rounds. */
  public List<Batch> batches(int mostBatches, int mostRounds) {
    return tx.list(
        "SELECT * FROM batch_now"
            + IN_RANGE
            + " ORDER BY open > 0 DESC, round DESC, list_id, number LIMIT ?",
        row ->
            new Batch(
                row.text("workflow_id"),
                WorkflowResults.totals(row, row.date("collection_date"), List.of()),
                row.integer("round"),
                RecordedAttempt.of(tx, row.number("list_id"), row.integer("number"), mostRounds)),
        from,
        to,
        mostBatches);
  }
}
