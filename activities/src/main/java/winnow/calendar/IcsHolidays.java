package winnow.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.Period;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import net.fortuna.ical4j.data.CalendarBuilder;
import net.fortuna.ical4j.data.ParserException;
import net.fortuna.ical4j.model.Component;
import net.fortuna.ical4j.model.Property;
import net.fortuna.ical4j.model.component.VEvent;
import net.fortuna.ical4j.model.property.RRule;

/** Reads holidays from an iCalendar file: each day of each all-day event. */
public final class IcsHolidays {
  /** Recurring events are followed this far, which outlasts any worker. */
  private static final int YEARS_AHEAD = 20;

  private static final int MOST_DAYS = 100_000;
  private static final int MOST_BYTES = 8 << 20;

  /** Throws {@link IllegalArgumentException}, saying why, if the file is not such a calendar. */
  public static Set<LocalDate> read(Path file, LocalDate today) throws IOException {
    if (Files.size(file) > MOST_BYTES) {
      throw new IllegalArgumentException("it is larger than 8 MiB");
    }
    String text =
        new String(Files.readAllBytes(file), UTF_8)
            .replace("\uFEFF", "")
            .strip()
            .lines()
            .map(String::stripTrailing)
            .collect(joining("\n"));
    if (text.lines().filter(line -> line.equalsIgnoreCase("BEGIN:VCALENDAR")).count() != 1) {
      throw new IllegalArgumentException(
          "it is not one calendar, in UTF-8, that starts with BEGIN:VCALENDAR");
    }
    List<VEvent> events;
    try {
      events =
          new CalendarBuilder()
              .build(new StringReader(text + "\n"))
              .getComponents(Component.VEVENT);
    } catch (ParserException e) {
      throw new IllegalArgumentException(e.getMessage(), e);
    }
    Set<LocalDate> holidays = new HashSet<>();
    for (VEvent event : events) {
      try {
        addDays(event, events, today.plusYears(YEARS_AHEAD), holidays);
      } catch (DateTimeException e) {
        throw new IllegalArgumentException(
            "the event \""
                + value(event, Property.SUMMARY)
                + "\" has a bad date: "
                + e.getMessage(),
            e);
      }
    }
    if (holidays.isEmpty()) {
      throw new IllegalArgumentException("it holds no all-day event");
    }
    return holidays;
  }

  private static void addDays(
      VEvent event, List<VEvent> all, LocalDate horizon, Set<LocalDate> holidays) {
    String start = value(event, Property.DTSTART);
    if (!isAllDay(start, event) || value(event, Property.STATUS).equalsIgnoreCase("CANCELLED")) {
      return;
    }
    LocalDate first = date(start);
    Set<LocalDate> starts = new HashSet<>(dates(event, Property.RDATE));
    starts.add(first);
    for (Property rule : event.getProperties(Property.RRULE)) {
      if (rule.getValue().matches("(?i).*RSCALE=(?!GREGORIAN).*")) {
        throw new IllegalArgumentException(
            "the event \""
                + value(event, Property.SUMMARY)
                + "\" recurs by another calendar than the Gregorian. List its dates");
      }
      // UNTIL must be a date too, and many files give it a time.
      String byDate = rule.getValue().replaceAll("(UNTIL=\\d{8})T\\d+Z?", "$1");
      starts.addAll(
          new RRule<LocalDate>(byDate).getRecur().getDates(first, first, horizon, MOST_DAYS));
    }
    starts.removeAll(dates(event, Property.EXDATE));
    if (starts.size() > 1) {
      // An occurrence that was moved or called off is an event of its own, with the same UID.
      all.stream()
          .filter(other -> value(other, Property.UID).equals(value(event, Property.UID)))
          .forEach(other -> starts.removeAll(dates(other, Property.RECURRENCE_ID)));
    }
    long days = Math.max(1, length(event, first));
    if (holidays.size() + starts.size() * days > MOST_DAYS) {
      throw new IllegalArgumentException("it holds more than 100,000 days");
    }
    starts.forEach(day -> day.datesUntil(day.plusDays(days)).forEach(holidays::add));
  }

  /** A date without a time or, as some publishers write it, from midnight to a day's end. */
  private static boolean isAllDay(String start, VEvent event) {
    return !start.contains("T")
        || (start.matches("\\d{8}T000000Z?")
            && (value(event, Property.DTEND).matches("\\d{8}T(000000|2359\\d\\d)Z?")
                || value(event, Property.DURATION).matches("P\\d+[DW]|PT24H")));
  }

  /** DTEND is the day after the last. */
  private static long length(VEvent event, LocalDate first) {
    String end = value(event, Property.DTEND);
    String duration = value(event, Property.DURATION);
    if (!end.isEmpty()) {
      return ChronoUnit.DAYS.between(first, date(end)) + (end.contains("T2359") ? 1 : 0);
    }
    return duration.isEmpty()
        ? 1
        : duration.contains("T")
            ? Duration.parse(duration).toDays()
            : ChronoUnit.DAYS.between(first, first.plus(Period.parse(duration)));
  }

  private static List<LocalDate> dates(VEvent event, String name) {
    return event.<Property>getProperties(name).stream()
        .flatMap(property -> Stream.of(property.getValue().split(",")))
        .map(IcsHolidays::date)
        .toList();
  }

  private static LocalDate date(String value) {
    return LocalDate.parse(value.replaceFirst("T.*", ""), DateTimeFormatter.BASIC_ISO_DATE);
  }

  private static String value(VEvent event, String name) {
    return event.<Property>getProperty(name).map(Property::getValue).orElse("").strip();
  }

  private IcsHolidays() {}
}
