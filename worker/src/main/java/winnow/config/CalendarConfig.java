package winnow.config;

import java.io.IOException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.HashSet;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.IcsHolidays;
import winnow.workflows.format.Dates;

/** The {@code calendar} section. */
final class CalendarConfig {
  private static final Pattern HOURS =
      Pattern.compile("(\\d\\d?):([0-5]\\d) ?[-–] ?(\\d\\d?):([0-5]\\d)");

  static BusinessCalendar read(Section section, Clock clock) {
    section.only("zone", "weekend", "holidays", "ics", "hours", "lead_days");
    ZoneId zone = section.get("zone", CalendarConfig::zone);
    // A key with nothing after it must not open the weekend by accident: that takes [].
    Set<DayOfWeek> weekend =
        section.has("weekend")
            ? Set.copyOf(section.list("weekend", CalendarConfig::day))
            : Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
    if (weekend.size() == DayOfWeek.values().length) {
      throw section.bad("weekend", "leaves no business day");
    }
    Set<LocalDate> holidays = new HashSet<>(section.list("holidays", Dates::parse));
    section
        .list("ics", name -> ics(section.file(name), LocalDate.ofInstant(clock.instant(), zone)))
        .forEach(holidays::addAll);
    return new BusinessCalendar(
        zone,
        weekend,
        Set.copyOf(holidays),
        section.optional("hours", CalendarConfig::hours).orElse(BusinessCalendar.Hours.ALL_DAY),
        section.number("lead_days", 0, 30, 0));
  }

  /** Only a name that Temporal knows too. An offset would also miss daylight saving. */
  private static ZoneId zone(String name) {
    return ZoneId.of(
        ZoneId.getAvailableZoneIds().stream()
            .filter(name::equalsIgnoreCase)
            .filter(id -> !id.startsWith("SystemV"))
            .findAny()
            .orElseThrow(
                () ->
                    new IllegalArgumentException(
                        "it must be a time zone's name, such as Asia/Singapore or UTC")));
  }

  private static DayOfWeek day(String name) {
    return Stream.of(DayOfWeek.values())
        .filter(day -> day.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () -> new IllegalArgumentException("it must be a day's name, such as saturday"));
  }

  private static Set<LocalDate> ics(Path file, LocalDate today) {
    try {
      return IcsHolidays.read(file, today);
    } catch (IOException e) {
      throw new IllegalArgumentException(
          file + (e instanceof NoSuchFileException ? " does not exist" : " cannot be read"), e);
    }
  }

  private static BusinessCalendar.Hours hours(String text) {
    Matcher match = HOURS.matcher(text);
    int from = match.matches() ? minutes(match, 1) : 0;
    int until = match.matches() ? minutes(match, 3) : 0;
    if (from >= until || until > 24 * 60) {
      throw new IllegalArgumentException("it must be a span within one day, such as 09:00-16:00");
    }
    return new BusinessCalendar.Hours(
        LocalTime.MIDNIGHT.plusMinutes(from),
        until == 24 * 60 ? null : LocalTime.MIDNIGHT.plusMinutes(until));
  }

  private static int minutes(Matcher match, int group) {
    return Integer.parseInt(match.group(group)) * 60 + Integer.parseInt(match.group(group + 1));
  }

  private CalendarConfig() {}
}
