package winnow.ledger.query;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import winnow.calendar.Cron;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.shortfall.Acks;

/** When the schedule should have started a daily run, and whether its list came. */
public record ScheduledRuns(Ledger ledger) {
  /** A scheduled list may take this long to arrive before it counts as missing. */
  private static final Duration FETCH_ALLOWANCE = Duration.ofMinutes(15);

  /**
   * A due date that was owed a daily list, has none, and that no person has acknowledged since.
   *
   * @param beforeAdoption whether it was owed before an {@code adopt-ledger}, so that the lost
   *     ledger may have collected it
   */
  public record Missing(LocalDate due, boolean beforeAdoption) {}

  /** Newest first, however old. */
  public List<Missing> missing() {
    return ledger.snapshot(ScheduledRuns::missing);
  }

  private static List<Missing> missing(Tx tx) {
    ScheduleHistory history = new ScheduleHistory(tx);
    String dailyLists = "SELECT DISTINCT due_date FROM stored_list WHERE daily";
    Set<LocalDate> fetched = Set.copyOf(tx.list(dailyLists, row -> row.date("due_date")));
    Instant adoptedAt = Instant.ofEpochMilli(tx.count("SELECT adopted_at FROM control"));
    // With lead days, today's firing is for due dates that are still to come.
    LocalDate last = tx.calendar().valueDate(tx.today(), tx.now());
    List<Missing> missing = new ArrayList<>();
    for (LocalDate due = last; !due.isBefore(history.firstDate()); due = due.minusDays(1)) {
      Instant firing =
          fetched.contains(due) ? null : unacknowledgedFiring(tx, history, due).orElse(null);
      if (firing != null && isOverdue(tx, due, firing)) {
        missing.add(new Missing(due, !firing.isAfter(adoptedAt)));
      }
    }
    return missing;
  }

  /** When a list was owed for this due date, unless a person has acknowledged the date since. */
  static Optional<Instant> unacknowledgedFiring(Tx tx, ScheduleHistory history, LocalDate due) {
    return history.owedAt(due).filter(at -> !Acks.since(tx, due, at) && !wasImported(tx, due, at));
  }

  /** After a restore, an import takes the place of a list that the lost ledger may have sent. */
  private static boolean wasImported(Tx tx, LocalDate due, Instant firing) {
    return tx.exists(
        "SELECT 1 FROM list l, control c WHERE l.due_date = ? AND l.kind = 'import' AND l.stored_at >= c.adopted_at AND c.adopted_at >= ?",
        due,
        firing);
  }

  private static boolean isOverdue(Tx tx, LocalDate due, Instant firing) {
    Instant cutOff = tx.calendar().cutOff(due);
    return tx.now().isAfter(firing.plus(FETCH_ALLOWANCE))
        || (tx.now().isAfter(cutOff) && firing.isBefore(cutOff));
  }

  /** For a worker that has just set the schedule. Records its setting, if that has changed. */
  public void noteSchedule() {
    Cron schedule = ledger.policy().schedule();
    String line = schedule == null ? "" : schedule.line();
    int leadDays = ledger.policy().calendar().leadDays();
    String isRecorded =
        "SELECT 1 FROM schedule_period WHERE id = (SELECT MAX(id) FROM schedule_period) AND cron = ? AND lead_days = ?";
    String record = "INSERT INTO schedule_period (id, since, cron, lead_days) VALUES (?, ?, ?, ?)";
    ledger.change(
        tx -> {
          if (!tx.exists(isRecorded, line, leadDays)) {
            tx.update(record, tx.serial(), tx.now(), line, leadDays);
          }
        });
  }
}
