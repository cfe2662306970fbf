package winnow.calendar;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** When the bank takes collections. */
public record BusinessCalendar(
    ZoneId zone, Set<DayOfWeek> weekend, Set<LocalDate> holidays, Hours hours) {
  /** Wall-clock hours. They end before {@code until}, and a null {@code until} is midnight. */
  public record Hours(LocalTime from, @Nullable LocalTime until) {
    public static final Hours ALL_DAY = new Hours(LocalTime.MIDNIGHT, null);
  }

  public LocalDate dateOf(Instant moment) {
    return LocalDate.ofInstant(moment, zone);
  }

  /** Why nothing is collected on this date, if it is not a business day. */
  public Optional<String> closure(LocalDate date) {
    return holidays.contains(date)
        ? Optional.of("a holiday")
        : weekend.contains(date.getDayOfWeek()) ? Optional.of("a weekend day") : Optional.empty();
  }

  /** The first business day on or after this one. */
  public LocalDate collectionDate(LocalDate due) {
    LocalDate date = due;
    while (closure(date).isPresent()) {
      date = date.plusDays(1);
    }
    return date;
  }

  /** The first moment at which a list that is due on this date may be sent. */
  public Instant opening(LocalDate due) {
    return at(collectionDate(due).atTime(hours.from()));
  }

  /** The cut-off of a list that is due on this date. */
  public Instant closing(LocalDate due) {
    LocalDate date = collectionDate(due);
    return at(hours.until() == null ? date.plusDays(1).atStartOfDay() : date.atTime(hours.until()));
  }

  /** A skipped time is the end of the gap, and a repeated one its first passing. */
  private Instant at(LocalDateTime time) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    return change != null && change.isGap() ? change.getInstant() : time.atZone(zone).toInstant();
  }

  /** Until when nothing may be sent, and why. */
  public record Closed(Instant until, String why) {}

  /** Empty if a list of this collection date may be sent now. */
  public Optional<Closed> closedFor(LocalDate collectionDate, Instant now) {
    LocalDate today = dateOf(now);
    if (collectionDate.isAfter(today)) {
      String closedToday = closure(today).map(what -> today + " is " + what + ", and ").orElse("");
      return Optional.of(
          new Closed(
              opening(collectionDate), closedToday + "its collection date is " + collectionDate));
    }
    if (now.isBefore(opening(today))) {
      String why =
          closure(today)
              .map(what -> today + " is " + what)
              .orElse("the day's hours have not begun");
      return Optional.of(new Closed(opening(today), why));
    }
    return now.isBefore(closing(today))
        ? Optional.empty()
        : Optional.of(new Closed(opening(today.plusDays(1)), "the day's hours are over"));
  }

  /** A moment as people read it, in this calendar's zone. */
  public String show(Instant moment) {
    return DateTimeFormatter.ofPattern("EEE uuuu-MM-dd HH:mm:ss VV", Locale.ENGLISH)
        .format(moment.atZone(zone));
  }
}
