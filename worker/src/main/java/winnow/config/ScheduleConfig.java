package winnow.config;

import java.time.Clock;
import java.time.LocalDate;
import java.util.Optional;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.Cron;

/** The {@code schedule} section, and what it needs of the source and the calendar. */
final class ScheduleConfig {
  /** When the daily run starts. Empty if it is only started by hand. */
  static Optional<Cron> read(
      Section section, SourceConfig source, BusinessCalendar calendar, Clock clock) {
    if (section.only("cron").has("cron")) {
      source.require("is required with schedule.cron");
    }
    Optional<Cron> schedule =
        section.optional("cron", line -> Cron.parse(line, calendar.zone(), clock.instant()));
    // With lead days, each business day sends the lists of later dates.
    if (calendar.leadDays() > 0) {
      source.requireDate("calendar.lead_days fetches the lists of later dates");
      Optional<LocalDate> missed =
          schedule.flatMap(
              cron -> firstMissedDay(cron, calendar, calendar.dateOf(clock.instant())));
      if (missed.isPresent()) {
        throw section.bad(
            "cron",
            "must fire on every business day, since calendar.lead_days is set. It does not fire on "
                + missed.get());
      }
    }
    return schedule;
  }

  private static Optional<LocalDate> firstMissedDay(
      Cron schedule, BusinessCalendar calendar, LocalDate today) {
    return today
        .datesUntil(today.plusYears(1))
        .filter(day -> calendar.closure(day).isEmpty() && schedule.firstOn(day).isEmpty())
        .findFirst();
  }

  private ScheduleConfig() {}
}
