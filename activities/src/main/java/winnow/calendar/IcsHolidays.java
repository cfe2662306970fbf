package winnow.calendar;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.Period;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.fortuna.ical4j.model.Recur;

/** Reads holidays from an iCalendar file: each day of each all-day event. */
public final class IcsHolidays {
  /** Recurring events are followed this far, which outlasts any worker. */
  private static final int YEARS_AHEAD = 20;

  private static final int MOST_DAYS = 100_000;
  private static final int MOST_BYTES = 8 << 20;
  private static final DateTimeFormatter TIME = DateTimeFormatter.ofPattern("uuuuMMdd'T'HHmmss");
  private static final Pattern UNTIL = Pattern.compile("(?i)UNTIL=(\\d{8}T\\d{6}Z?)");
  private static final Pattern OBSERVANCE = Pattern.compile("(?i)observance");
  private static final Pattern IN_LIEU =
      Pattern.compile("(?i)\\b(observed|in[ -]lieu|substitute|day off|replacement)\\b");

  private final ZoneId zone;
  private final LocalDate horizon;
  private final List<Holiday> holidays = new ArrayList<>();

  /** By UID. An occurrence that was moved or called off is an event of its own. */
  private final Map<String, List<String>> replacedOccurrences = new HashMap<>();

  private IcsHolidays(ZoneId zone, LocalDate horizon) {
    this.zone = zone;
    this.horizon = horizon;
  }

  /** Throws {@link IllegalArgumentException}, saying why, if the file is not such a calendar. */
  public static List<Holiday> read(Path file, ZoneId zone, LocalDate today) throws IOException {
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
    return new IcsHolidays(zone, today.plusYears(YEARS_AHEAD)).of(IcsEvent.parse(text + "\n"));
  }

  private List<Holiday> of(List<IcsEvent> events) {
    for (IcsEvent event : events) {
      replacedOccurrences
          .computeIfAbsent(event.get("UID"), uid -> new ArrayList<>())
          .addAll(event.all("RECURRENCE-ID"));
    }
    for (IcsEvent event : events) {
      try {
        if (!event.get("STATUS").equalsIgnoreCase("CANCELLED") && !isObservance(event)) {
          add(event);
        }
      } catch (DateTimeException | ArithmeticException e) {
        throw bad(event, "has a bad date: " + e.getMessage());
      }
    }
    if (holidays.isEmpty()) {
      throw new IllegalArgumentException(
          "it holds no all-day event that is a holiday in " + zone.getId());
    }
    return holidays;
  }

  /** A day such as Valentine's, on which banks are open. Google starts its description so. */
  private static boolean isObservance(IcsEvent event) {
    return OBSERVANCE.matcher(event.get("DESCRIPTION")).lookingAt()
        || event.all("CATEGORIES").stream().anyMatch(text -> text.matches("(?i)observances?"));
  }

  private void add(IcsEvent event) {
    long days = wholeDays(event);
    if (days == 0) {
      return;
    }
    Set<LocalDate> starts = starts(event);
    if (holidays.size() + starts.size() * days > MOST_DAYS) {
      throw new IllegalArgumentException("it holds more than 100,000 days");
    }
    boolean inLieu = IN_LIEU.matcher(event.get("SUMMARY")).find();
    for (LocalDate start : starts) {
      start.datesUntil(start.plusDays(days)).forEach(day -> holidays.add(new Holiday(day, inLieu)));
    }
  }

  /** How many days it lasts, or 0 if it does not run from midnight to the end of a day. */
  private long wholeDays(IcsEvent event) {
    LocalDateTime start = local(event.get("DTSTART"));
    if (!start.toLocalTime().equals(LocalTime.MIDNIGHT)) {
      return 0;
    }
    LocalDateTime end =
        event.get("DTEND").isEmpty() ? after(start, event) : local(event.get("DTEND"));
    if (isLastMinute(end)) {
      end = end.toLocalDate().plusDays(1).atStartOfDay();
    }
    long days = ChronoUnit.DAYS.between(start, end);
    if (!event.get("DTSTART").contains("T")) {
      return Math.max(1, days);
    }
    return end.toLocalTime().equals(LocalTime.MIDNIGHT) ? Math.max(0, days) : 0;
  }

  private static LocalDateTime after(LocalDateTime start, IcsEvent event) {
    String duration = event.get("DURATION");
    return duration.isEmpty()
        ? start
        : start.plus(duration.contains("T") ? Duration.parse(duration) : Period.parse(duration));
  }

  private Set<LocalDate> starts(IcsEvent event) {
    Set<LocalDate> starts = new HashSet<>(dates(event.all("RDATE")));
    starts.add(local(event.get("DTSTART")).toLocalDate());
    event.all("RRULE").forEach(rule -> starts.addAll(occurrences(event, rule)));
    boolean recurs = starts.size() > 1;
    starts.removeAll(dates(event.all("EXDATE")));
    if (recurs) {
      starts.removeAll(dates(replacedOccurrences.getOrDefault(event.get("UID"), List.of())));
    }
    return starts;
  }

  /** A rule counts in the start's own zone. In UTC that may be the day before the holiday. */
  private List<LocalDate> occurrences(IcsEvent event, String rule) {
    if (rule.matches("(?i).*RSCALE=(?!GREGORIAN).*")) {
      throw bad(event, "recurs by another calendar than the Gregorian. List its dates");
    }
    String start = event.get("DTSTART");
    LocalDate first = asWritten(start).toLocalDate();
    long shift = ChronoUnit.DAYS.between(first, local(start).toLocalDate());
    // UNTIL must be a date too, and many files give it a time.
    String byDate =
        UNTIL.matcher(rule).replaceAll(time -> "UNTIL=" + lastDate(start, time.group(1)));
    try {
      return new Recur<LocalDate>(byDate)
          .getDates(first, first, horizon, MOST_DAYS).stream()
              .map(day -> day.plusDays(shift))
              .toList();
    } catch (IllegalArgumentException e) {
      throw bad(event, "has a rule that cannot be read: RRULE:" + rule);
    }
  }

  private String lastDate(String start, String until) {
    LocalDateTime last =
        start.endsWith("Z")
            ? asWritten(until).minusSeconds(asWritten(start).toLocalTime().toSecondOfDay())
            : local(until);
    return last.format(DateTimeFormatter.BASIC_ISO_DATE);
  }

  private List<LocalDate> dates(List<String> values) {
    return values.stream()
        .flatMap(value -> Stream.of(value.split(",")))
        .map(value -> local(value.replaceFirst("/.*", "").strip()).toLocalDate())
        .toList();
  }

  /**
   * A time in UTC is converted if it is where a day starts or ends in the calendar's zone. Any
   * other is taken as written, since publishers also write a plain date as midnight in UTC.
   */
  private LocalDateTime local(String value) {
    LocalDateTime written = asWritten(value);
    if (!value.endsWith("Z")) {
      return written;
    }
    LocalDateTime here = LocalDateTime.ofInstant(written.toInstant(ZoneOffset.UTC), zone);
    boolean startsDay = here.equals(here.toLocalDate().atStartOfDay(zone).toLocalDateTime());
    return startsDay ? here.toLocalDate().atStartOfDay() : isLastMinute(here) ? here : written;
  }

  private static LocalDateTime asWritten(String value) {
    return value.contains("T")
        ? LocalDateTime.parse(value.replaceFirst("Z$", ""), TIME)
        : LocalDate.parse(value, DateTimeFormatter.BASIC_ISO_DATE).atStartOfDay();
  }

  private static boolean isLastMinute(LocalDateTime time) {
    return time.getHour() == 23 && time.getMinute() == 59;
  }

  private static IllegalArgumentException bad(IcsEvent event, String problem) {
    return new IllegalArgumentException("the event \"" + event.get("SUMMARY") + "\" " + problem);
  }
}
