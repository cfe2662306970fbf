package winnow.ledger.report;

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
import winnow.ledger.query.Days;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.query.RecordedAttempt;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.EntryOutcome;

/** The selected entries as the ledger has them at one moment, for a report or an export. */
public final class ReportSnapshot {
  private static final String IN_RANGE = " WHERE collection_date BETWEEN ? AND ?";
  private static final String PURGED =
      "EXISTS (SELECT 1 FROM list WHERE id = list_id AND purged_at IS NOT NULL)";

  private final Tx tx;
  private final Selection selection;
  private final LocalDate from;
  private final LocalDate to;
  private final List<Days.Day> days;

  private ReportSnapshot(Tx tx, Selection selection) {
    this.tx = tx;
    this.selection = selection;
    this.from = selection.from();
    this.to = selection.to();
    this.days = Days.between(tx, from, to);
  }

  /** Reads a snapshot. The snapshot stops working when this returns. */
  @FunctionalInterface
  public interface Use {
    void accept(ReportSnapshot snapshot) throws IOException;
  }

  /** Selects by collection date. */
  public static void read(Ledger ledger, LocalDate from, LocalDate to, Use use) {
    read(ledger, new Selection(Selection.By.COLLECTION_DATE, from, to), use);
  }

  /** It holds up no writer, however long {@code use} takes. */
  public static void read(Ledger ledger, Selection selection, Use use) {
    var unused =
        ledger.snapshot(
            tx -> {
              try {
                use.accept(new ReportSnapshot(tx, selection));
                return true;
              } catch (IOException e) {
                throw new UncheckedIOException(e);
              }
            });
  }

  /** The dates in this range that have a list or an act. */
  public static List<LocalDate> dates(Ledger ledger, LocalDate from, LocalDate to) {
    String sql =
        "SELECT collection_date FROM day%1$s UNION SELECT collection_date FROM act%1$s ORDER BY 1"
            .formatted(IN_RANGE);
    return ledger.read(tx -> tx.list(sql, row -> row.date("collection_date"), from, to, from, to));
  }

  public Selection selection() {
    return selection;
  }

  public Instant takenAt() {
    return tx.now().truncatedTo(ChronoUnit.MILLIS);
  }

  public BusinessCalendar calendar() {
    return tx.calendar();
  }

  /** The collection dates in the range that have a list, oldest first. */
  public List<Days.Day> days() {
    return days;
  }

  /** The lists that were due in the range, and are collected after it. */
  public List<Days.Moved> moved() {
    return Days.movedPast(tx, from, to);
  }

  /** The business days that have no list, between the ledger's first list and today. */
  public List<LocalDate> missing() {
    Set<LocalDate> listed = days.stream().map(Days.Day::date).collect(toSet());
    LocalDate last = Collections.min(List.of(to, tx.today()));
    String firstList = "SELECT collection_date FROM day ORDER BY 1 LIMIT 1";
    LocalDate first = tx.find(firstList, row -> row.date("collection_date")).orElse(LocalDate.MAX);
    return Stream.iterate(
            Collections.max(List.of(first, from)),
            date -> !date.isAfter(last),
            date -> date.plusDays(1))
        .filter(date -> !listed.contains(date) && calendar().closure(date).isEmpty())
        .toList();
  }

  /**
   * How many of the selected entries are only in the counts and sums, since a purge removed them.
   */
  public long purged() {
    String entries = selection.by() == Selection.By.CHARGED_ON ? "collected" : "total";
    return tx.count(
        "SELECT SUM(%s) FROM batch_now WHERE %s AND %s"
            .formatted(entries, selection.batches(), PURGED),
        selection.args());
  }

  /**
   * The counts and sums of each selected day, oldest first. A call in flight counts as in doubt.
   */
  public List<Figures> figures() {
    return Figures.byDay(tx, selection);
  }

  /** The same for people, to whom a healthy call in flight is pending. */
  public List<Figures> figuresForPeople() {
    return figures().stream().map(day -> day.withCallsInFlightPending(tx)).toList();
  }

  /**
   * Streams the entries that are not purged. A batch at a time, so that no database sorts a list.
   */
  public void forEachEntry(Consumer<EntryOutcome> action) {
    Consumer<EntryOutcome> ifSelected =
        entry -> {
          if (selection.takes(entry.collectionDate(), entry.chargedOn())) {
            action.accept(entry);
          }
        };
    tx.forEach(
        "SELECT list_id, number FROM batch_now WHERE %s AND NOT %s ORDER BY collection_date, list_id, number"
            .formatted(selection.batches(), PURGED),
        row -> BatchRow.get(tx, row.number("list_id"), row.integer("number")),
        batch -> EntryOutcome.forEachOf(tx, batch, ifSelected),
        selection.args());
  }

  /** Streams each debt that is owed or on its way, once. */
  public void forEachUnpaidDebt(Consumer<UnpaidDebt> action) {
    UnpaidDebt.forEach(tx, selection, action);
  }

  /** Streams the first lists that hold selected entries, oldest first. */
  public void forEachList(long most, Consumer<RecordedList> action) {
    String sql =
        "SELECT %s FROM stored_list list WHERE %s ORDER BY collection_date, id LIMIT %s"
            .formatted(RecordedList.COLUMNS, selection.lists(), most);
    tx.forEach(sql, row -> RecordedList.of(tx, row), action, selection.args());
  }

  public long listCount() {
    return tx.count(
        "SELECT COUNT(*) FROM stored_list WHERE " + selection.lists(), selection.args());
  }

  /** The acts without the look-ups, which decide nothing. */
  public void forEachDecision(Consumer<RecordedAct> action) {
    forEachAct(
        act -> {
          if (!act.action().startsWith(RecordedAct.LOOK_UP)) {
            action.accept(act);
          }
        });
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
      String workflowId, int entries, boolean open, int rounds, List<RecordedAttempt> attempts) {}

  public long batchCount() {
    return tx.count(
        "SELECT COUNT(*) FROM batch_now WHERE " + selection.batches(), selection.args());
  }

  /** Open batches first, and then those that took the most rounds. */
  public List<Batch> batches(int mostBatches, int mostRounds) {
    return tx.list(
        "SELECT * FROM batch_now WHERE "
            + selection.batches()
            + " ORDER BY open > 0 DESC, round DESC, list_id, number LIMIT "
            + mostBatches,
        row ->
            new Batch(
                row.text("workflow_id"),
                row.integer("total"),
                row.integer("open") > 0,
                row.integer("round"),
                RecordedAttempt.of(tx, row.number("list_id"), row.integer("number"), mostRounds)),
        selection.args());
  }
}
