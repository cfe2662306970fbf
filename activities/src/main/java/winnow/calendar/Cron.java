package winnow.calendar;

import static java.util.stream.Collectors.joining;

import com.cronutils.model.CronType;
import com.cronutils.model.definition.CronDefinitionBuilder;
import com.cronutils.model.time.ExecutionTime;
import com.cronutils.parser.CronParser;
import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.zone.ZoneOffsetTransition;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** When daily runs fire, on the wall clock of one zone. Temporal does the firing. */
public final class Cron {
  private static final int YEARS_CHECKED = 8;
  private static final String PART = "(\\*|\\w+(-\\w+)?)(/\\d+)?";
  private static final Pattern FIELD = Pattern.compile(PART + "(," + PART + ")*");

  private final String line;
  private final ZoneId zone;
  private final ExecutionTime times;

  private Cron(String line, ZoneId zone) {
    this.line = line;
    this.zone = zone;
    this.times = times(line);
  }

  private static ExecutionTime times(String line) {
    return ExecutionTime.forCron(
        new CronParser(CronDefinitionBuilder.instanceDefinitionFor(CronType.UNIX)).parse(line));
  }

  /** Throws {@link IllegalArgumentException}, saying why, unless the line can be relied on. */
  public static Cron parse(String line, ZoneId zone, Instant now) {
    List<String> fields = List.of(line.strip().split("\\s+", -1));
    if (fields.size() != 5) {
      throw new IllegalArgumentException("it needs five fields, as in \"0 9 * * *\"");
    }
    if (!fields.get(2).equals("*") && !fields.get(4).equals("*")) {
      throw new IllegalArgumentException(
          "it limits both the day of the month and of the week. Cron fires on either, and Temporal only on both");
    }
    if (fields.stream().anyMatch(field -> !FIELD.matcher(field).matches())) {
      throw new IllegalArgumentException(
          "each field must be *, a value, a range such as 1-5, a step such as */2, or a list of those");
    }
    Cron cron =
        new Cron(String.join(" ", fields.subList(0, 4)) + " " + weekdays(fields.get(4)), zone);
    if (cron.wallAfter(LocalDateTime.ofInstant(now, zone)).isEmpty()) {
      throw new IllegalArgumentException("it never fires");
    }
    Instant end = now.atZone(zone).plusYears(YEARS_CHECKED).toInstant();
    for (ZoneOffsetTransition change = zone.getRules().nextTransition(now);
        change != null && change.getInstant().isBefore(end);
        change = zone.getRules().nextTransition(change.getInstant())) {
      // Temporal skips a time that does not exist. A repeated one fires twice, which is harmless.
      LocalDate date = change.getDateTimeBefore().toLocalDate();
      if (change.isGap()
          && cron.wallOn(date).findAny().isPresent()
          && cron.firstOn(date).isEmpty()) {
        throw new IllegalArgumentException(
            "on %s the clocks in %s jump from %s to %s, and that day would be lost. Choose a time outside that gap"
                .formatted(
                    date,
                    zone,
                    change.getDateTimeBefore().toLocalTime(),
                    change.getDateTimeAfter().toLocalTime()));
      }
    }
    return cron;
  }

  /** As a plain list, since Temporal refuses SAT-SUN and reads 1-7 as a week with no Sunday. */
  private static String weekdays(String field) {
    if (field.equals("*")) {
      return field;
    }
    // To the parser SUN is 7, where no range can start.
    ExecutionTime days = times("0 0 * * " + field.replaceAll("(?i)SUN-(?!SUN|[07])", "0-"));
    ZonedDateTime sunday = LocalDate.EPOCH.with(DayOfWeek.SUNDAY).atStartOfDay(ZoneOffset.UTC);
    return IntStream.range(0, 7)
        .filter(day -> days.isMatch(sunday.plusDays(day)))
        .mapToObj(Integer::toString)
        .collect(joining(","));
  }

  /** In the form that means the same to Temporal. */
  public String line() {
    return line;
  }

  /** For a {@link #line} that was checked when it was stored. */
  public static Cron ofStored(String line, ZoneId zone) {
    return new Cron(line, zone);
  }

  /** The first firing on this date, if there is one. */
  public Optional<Instant> firstOn(LocalDate date) {
    return firingsOn(date).findFirst();
  }

  /** In order of time. */
  public Stream<Instant> firingsOn(LocalDate date) {
    return wallOn(date)
        .filter(time -> !zone.getRules().getValidOffsets(time).isEmpty())
        .map(time -> time.atZone(zone).toInstant());
  }

  private Stream<LocalDateTime> wallOn(LocalDate date) {
    return Stream.iterate(
            wallAfter(date.atStartOfDay().minusSeconds(1)),
            time -> time.isPresent() && time.get().toLocalDate().equals(date),
            time -> time.flatMap(this::wallAfter))
        .flatMap(Optional::stream);
  }

  private Optional<LocalDateTime> wallAfter(LocalDateTime time) {
    return times.nextExecution(time.atZone(ZoneOffset.UTC)).map(ZonedDateTime::toLocalDateTime);
  }
}
