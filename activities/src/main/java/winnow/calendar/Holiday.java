package winnow.calendar;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.TreeSet;

/**
 * A day on which the bank is closed.
 *
 * @param inLieu whether its file says that it stands in for a holiday on another day
 */
public record Holiday(LocalDate date, boolean inLieu) {
  /**
   * The holidays' dates, and a day in lieu of each that falls on one of {@code movedFrom}: the next
   * business day, unless a day that is marked as in lieu comes first.
   */
  public static Set<LocalDate> withDaysInLieu(
      Collection<Holiday> holidays, Set<DayOfWeek> movedFrom, Set<DayOfWeek> weekend) {
    Set<LocalDate> closed = new HashSet<>();
    Set<LocalDate> marked = new HashSet<>();
    Set<LocalDate> moved = new TreeSet<>();
    for (Holiday holiday : holidays) {
      closed.add(holiday.date());
      if (movedFrom.contains(holiday.date().getDayOfWeek())) {
        moved.add(holiday.date());
      } else if (holiday.inLieu()) {
        marked.add(holiday.date());
      }
    }
    for (LocalDate holiday : moved) {
      LocalDate day = holiday.plusDays(1);
      while (!marked.remove(day) && (weekend.contains(day.getDayOfWeek()) || !closed.add(day))) {
        day = day.plusDays(1);
      }
    }
    return Set.copyOf(closed);
  }
}
