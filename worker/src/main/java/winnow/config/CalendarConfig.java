package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Clock;
import java.time.DayOfWeek;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.Holiday;
import winnow.calendar.IcsHolidays;
import winnow.workflows.format.Dates;

/**
 * The {@code calendar} section.
 *
 * @param filesEnd the last holiday in the files of {@code ics}, if there are any
 */
record CalendarConfig(BusinessCalendar calendar, Optional<LocalDate> filesEnd) {
  private static final Pattern HOURS =
      Pattern.compile("(\\d\\d?):([0-5]\\d) ?[-–] ?(\\d\\d?):([0-5]\\d)");

  static CalendarConfig read(Section section, Clock clock) {
    section.only("zone", "weekend", "holidays", "ics", "in_lieu", "hours", "lead_days");
    ZoneId zone = section.get("zone", CalendarConfig::zone);
    // A key with nothing after it must not open the weekend by accident: that takes [].
    Set<DayOfWeek> weekend =
        section.has("weekend")
            ? Set.copyOf(section.list("weekend", CalendarConfig::day))
            : Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY);
    if (weekend.size() == DayOfWeek.values().length) {
      throw section.bad("weekend", "leaves no business day");
    }
    LocalDate today = LocalDate.ofInstant(clock.instant(), zone);
    List<Holiday> holidays = new ArrayList<>();
    section.list("ics", name -> ics(section.file(name), zone, today)).forEach(holidays::addAll);
    Optional<LocalDate> filesEnd = holidays.stream().map(Holiday::date).max(LocalDate::compareTo);
    holidays.addAll(section.list("holidays", date -> new Holiday(Dates.parse(date), false)));
    Set<DayOfWeek> inLieu = Set.copyOf(section.list("in_lieu", CalendarConfig::day));
    return new CalendarConfig(
        new BusinessCalendar(
            zone,
            weekend,
            Holiday.withDaysInLieu(holidays, inLieu, weekend),
            section.optional("hours", CalendarConfig::hours).orElse(BusinessCalendar.Hours.ALL_DAY),
            section.number("lead_days", 0, 30, 0)),
        filesEnd);
  }

  /** Only a name that Temporal knows too. An offset would also miss daylight saving. */
  private static ZoneId zone(String name) {
    return ZoneId.getAvailableZoneIds().stream()
        .filter(id -> id.equalsIgnoreCase(name) && !id.startsWith("SystemV"))
        .findAny()
        .map(ZoneId::of)
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "it must be a time zone's name, such as Asia/Singapore or UTC"));
  }

  private static DayOfWeek day(String name) {
    return Stream.of(DayOfWeek.values())
        .filter(day -> day.name().equalsIgnoreCase(name))
        .findAny()
        .orElseThrow(
            () -> new IllegalArgumentException("it must be a day's name, such as saturday"));
  }

  private static List<Holiday> ics(Path file, ZoneId zone, LocalDate today) {
    try {
      return IcsHolidays.read(file, zone, today);
    } catch (IOException e) {
      throw Section.unreadable(file, e);
    }
  }

  private static BusinessCalendar.Hours hours(String text) {
    Matcher match = HOURS.matcher(text);
    int from = match.matches() ? minutes(match, 1) : 0;
    int until = match.matches() ? minutes(match, 3) : 0;
    checkArgument(
        from < until && until <= 24 * 60, "it must be a span within one day, such as 09:00-16:00");
    return new BusinessCalendar.Hours(
        LocalTime.MIDNIGHT.plusMinutes(from),
        until == 24 * 60 ? null : LocalTime.MIDNIGHT.plusMinutes(until));
  }

  private static int minutes(Matcher match, int group) {
    return Integer.parseInt(match.group(group)) * 60 + Integer.parseInt(match.group(group + 1));
  }
}
