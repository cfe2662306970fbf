package winnow.calendar;

import java.time.DayOfWeek;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.zone.ZoneOffsetTransition;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * When the bank takes collections.
 *
 * @param leadDays how many business days before its collection date a list is sent
 */
public record BusinessCalendar(
    ZoneId zone, Set<DayOfWeek> weekend, Set<LocalDate> holidays, Hours hours, int leadDays) {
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

  /** The day on which a list that is due on this date is sent. */
  public LocalDate sendingDay(LocalDate due) {
    LocalDate day = collectionDate(due);
    for (int left = leadDays; left > 0; left--) {
      do {
        day = day.minusDays(1);
      } while (closure(day).isPresent());
    }
    return day;
  }

  /** The due dates whose lists are sent on this day. There are none unless it is a business day. */
  public List<LocalDate> dueDatesSentOn(LocalDate day) {
    return Stream.iterate(
            earliestValueDate(day), due -> sendingDay(due).equals(day), due -> due.minusDays(1))
        .sorted()
        .toList();
  }

  /**
   * When a call made now takes its money: on the collection date or, if it is late, as soon as it
   * can.
   */
  public LocalDate valueDate(LocalDate collectionDate, Instant now) {
    return Collections.max(List.of(collectionDate(collectionDate), earliestValueDate(dateOf(now))));
  }

  private LocalDate earliestValueDate(LocalDate sentOn) {
    LocalDate day = collectionDate(sentOn);
    for (int left = leadDays; left > 0; left--) {
      day = collectionDate(day.plusDays(1));
    }
    return day;
  }

  /** By when a list that is due on this date must have been sent, to be on time. */
  public Instant cutOff(LocalDate due) {
    return closing(sendingDay(due));
  }

  /** When the hours begin on the first business day on or after this date. */
  public Instant opening(LocalDate due) {
    return at(collectionDate(due).atTime(hours.from()));
  }

  /** When they end on that day. */
  public Instant closing(LocalDate due) {
    LocalDate date = collectionDate(due);
    return at(hours.until() == null ? date.plusDays(1).atStartOfDay() : date.atTime(hours.until()));
  }

  /**
   * When the clocks change, a time that is skipped means the end of the gap, and one that is
   * repeated means the first.
   */
  private Instant at(LocalDateTime time) {
    ZoneOffsetTransition change = zone.getRules().getTransition(time);
    return change != null && change.isGap() ? change.getInstant() : time.atZone(zone).toInstant();
  }

  /** Until when nothing may be sent, and why. */
  public record Closed(Instant until, String why) {}

  /** Empty if a list of this collection date may be sent now. */
  public Optional<Closed> closedFor(LocalDate collectionDate, Instant now) {
    LocalDate today = dateOf(now);
    LocalDate first = leadDays == 0 ? collectionDate : sendingDay(collectionDate);
    if (first.isAfter(today)) {
      String closedToday = closure(today).map(what -> today + " is " + what + ", and ").orElse("");
      return Optional.of(
          new Closed(
              opening(first),
              closedToday
                  + "its collection date is "
                  + collectionDate
                  + (leadDays == 0 ? "" : ", so its sending day is " + first)));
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
