package winnow.ledger.query;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.calendar.Cron;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/** When the schedule should have started a daily run, and whether its list came. */
public record ScheduledRuns(Ledger ledger) {
  /** A scheduled list may take this long to arrive before it counts as missing. */
  private static final Duration FETCH_ALLOWANCE = Duration.ofMinutes(15);

  private static final int DAYS_LOOKED_BACK = 370;

  /** The last scheduled due date, if it has no list. */
  public Optional<LocalDate> missed() {
    return ledger.read(
        tx ->
            Stream.iterate(tx.calendar().dateOf(tx.now()), date -> date.minusDays(1))
                .limit(DAYS_LOOKED_BACK)
                .takeWhile(
                    date ->
                        tx.policy().schedule() != null
                            && !date.isBefore(tx.calendar().dateOf(scheduledSince(tx))))
                .filter(
                    date ->
                        firstOn(tx, date).filter(at -> isAwaitedNoLonger(tx, date, at)).isPresent())
                .findFirst()
                .filter(
                    date ->
                        tx.count(
                                "SELECT COUNT(*) FROM list WHERE daily AND due_date = ? AND stored_at IS NOT NULL",
                                date)
                            == 0));
  }

  private static boolean isAwaitedNoLonger(Tx tx, LocalDate date, Instant firing) {
    return tx.now().isAfter(firing.plus(FETCH_ALLOWANCE))
        || (tx.now().isAfter(tx.calendar().closing(date))
            && firing.isBefore(tx.calendar().closing(date)));
  }

  static Optional<Instant> firstOn(Tx tx, LocalDate due) {
    Cron schedule = tx.policy().schedule();
    return schedule == null
        ? Optional.empty()
        : schedule.firstOn(due).filter(scheduledSince(tx)::isBefore);
  }

  private static Instant scheduledSince(Tx tx) {
    return Instant.ofEpochMilli(
        tx.count("SELECT COALESCE(schedule_since, created_at) FROM control"));
  }

  /** Firings from before a schedule was set are not missing. */
  public void noteSchedule() {
    Cron schedule = ledger.policy().schedule();
    String line = schedule == null ? "" : schedule.line();
    ledger.change(
        tx ->
            tx.update(
                "UPDATE control SET schedule = ?, schedule_since = ? WHERE COALESCE(schedule, '') <> ?",
                line,
                tx.now(),
                line));
  }
}
