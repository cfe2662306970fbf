package winnow.ledger.query;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.Cron;
import winnow.ledger.db.Tx;

/** Which due dates the schedule owed a list for, under each setting that it has had. */
final class ScheduleHistory {
  /**
   * A time during which the schedule had one setting.
   *
   * @param cron null while there was no schedule
   * @param calendar with the lead days of that time
   */
  private record Period(
      Instant since, Instant until, @Nullable Cron cron, BusinessCalendar calendar) {
    /** The firings that would start this due date, had the period no start and no end. */
    Stream<Instant> firingsFor(LocalDate due) {
      return cron == null
          ? Stream.empty()
          : cron.firingsOn(calendar.leadDays() == 0 ? due : calendar.sendingDay(due));
    }

    /** The first of them within the period. */
    Stream<Instant> firingFor(LocalDate due) {
      return firingsFor(due)
          .dropWhile(at -> !at.isAfter(since))
          .limit(1)
          .filter(at -> !at.isAfter(until));
    }
  }

  private final List<Period> periods = new ArrayList<>();
  private final LocalDate firstDate;

  ScheduleHistory(Tx tx) {
    BusinessCalendar calendar = tx.calendar();
    tx.forEach(
        "SELECT *, LEAD(since) OVER (ORDER BY id) AS until FROM schedule_period ORDER BY id",
        row ->
            new Period(
                row.time("since"),
                Objects.requireNonNullElse(row.timeOrNull("until"), Instant.MAX),
                row.text("cron").isEmpty()
                    ? null
                    : Cron.ofStored(row.text("cron"), calendar.zone()),
                new BusinessCalendar(
                    calendar.zone(),
                    calendar.weekend(),
                    calendar.holidays(),
                    calendar.hours(),
                    row.integer("lead_days"))),
        periods::add);
    if (periods.isEmpty()) {
      // No worker has started yet, so this configuration is all there is to go by.
      Instant createdAt = Instant.ofEpochMilli(tx.count("SELECT created_at FROM control"));
      periods.add(new Period(createdAt, Instant.MAX, tx.policy().schedule(), calendar));
    }
    // Dates that were over before the upgrade raise nothing.
    Instant upgradedAt = Instant.ofEpochMilli(tx.count("SELECT upgraded_at FROM control"));
    firstDate = calendar.dateOf(Collections.max(List.of(periods.get(0).since(), upgradedAt)));
  }

  /** No due date before this one was owed. */
  LocalDate firstDate() {
    return firstDate;
  }

  /** When the schedule fired, or will fire, for this due date. Empty if it owes no list for it. */
  Optional<Instant> owedAt(LocalDate due) {
    if (due.isBefore(firstDate)) {
      return Optional.empty();
    }
    return periods.stream()
        .flatMap(period -> period.firingFor(due))
        .findFirst()
        .or(() -> passedOver(due));
  }

  /**
   * The change of setting before which this date was still to come, and after which it was past.
   */
  private Optional<Instant> passedOver(LocalDate due) {
    for (int next = 1; next < periods.size(); next++) {
      Instant change = periods.get(next).since();
      if (periods.get(next - 1).firingsFor(due).anyMatch(change::isBefore)
          && periods.get(next).firingsFor(due).limit(1).anyMatch(at -> !at.isAfter(change))) {
        return Optional.of(change);
      }
    }
    return Optional.empty();
  }
}
