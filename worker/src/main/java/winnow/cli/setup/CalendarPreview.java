package winnow.cli.setup;

import static java.util.stream.Collectors.joining;

import com.google.common.collect.Lists;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import winnow.calendar.BusinessCalendar;

/** What {@code check} says of the calendar, so that a person can compare it with the bank's. */
record CalendarPreview(BusinessCalendar calendar, LocalDate today) {
  private static final int DAYS_SHOWN = 10;
  private static final int MONTHS_OF_HOLIDAYS = 3;
  private static final int MOST_USUAL_CLOSURES = 30;
  private static final int DATES_A_LINE = 6;

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    lines.add("Due             Collected on" + (calendar.leadDays() > 0 ? "    Sent on" : ""));
    today.datesUntil(today.plusDays(DAYS_SHOWN)).map(this::dueLine).forEach(lines::add);
    List<LocalDate> holidays =
        today.datesUntil(today.plusYears(1)).filter(calendar.holidays()::contains).toList();
    List<LocalDate> closed = holidays.stream().filter(day -> !isWeekend(day)).toList();
    lines.add("Weekdays closed in the coming year: " + closed.size());
    lines.addAll(listed(closed));
    if (closed.size() > MOST_USUAL_CLOSURES) {
      lines.add(
          "Warning: banks are rarely closed on more than %d weekdays a year. Nothing is collected on these days, so see whether calendar.ics has observances or other regions' holidays."
              .formatted(MOST_USUAL_CLOSURES));
    }
    List<LocalDate> lost =
        holidays.stream().filter(day -> isWeekend(day) && !hasDayInLieu(day)).toList();
    if (!lost.isEmpty()) {
      lines.add(
          "Note: these holidays fall on a weekend and have no day in lieu. If the bank gives one, set calendar.in_lieu.");
      lines.addAll(listed(lost));
    }
    if (holidays.stream().noneMatch(today.plusMonths(MONTHS_OF_HOLIDAYS)::isAfter)) {
      lines.add(
          "Warning: no holiday is known for the next %d months. List them in calendar.holidays or calendar.ics."
              .formatted(MONTHS_OF_HOLIDAYS));
    }
    return lines;
  }

  private String dueLine(LocalDate due) {
    return shown(due)
        + "  "
        + shown(calendar.collectionDate(due))
        + (calendar.leadDays() > 0 ? "  " + shown(calendar.sendingDay(due)) : "")
        + calendar.closure(due).map(why -> "  (due on " + why + ")").orElse("");
  }

  /** The first weekday after it is closed too, or the Friday before a Saturday. */
  private boolean hasDayInLieu(LocalDate holiday) {
    LocalDate after = holiday;
    while (isWeekend(after)) {
      after = after.plusDays(1);
    }
    return calendar.holidays().contains(after)
        || (holiday.getDayOfWeek() == DayOfWeek.SATURDAY
            && calendar.holidays().contains(holiday.minusDays(1)));
  }

  private boolean isWeekend(LocalDate day) {
    return calendar.weekend().contains(day.getDayOfWeek());
  }

  private static List<String> listed(List<LocalDate> days) {
    return Lists.partition(days, DATES_A_LINE).stream()
        .map(line -> line.stream().map(day -> "  " + shown(day)).collect(joining()))
        .toList();
  }

  private static String shown(LocalDate date) {
    return DateTimeFormatter.ofPattern("EEE uuuu-MM-dd", Locale.ENGLISH).format(date);
  }
}
