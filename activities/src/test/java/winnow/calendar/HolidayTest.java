package winnow.calendar;

import static java.time.DayOfWeek.SATURDAY;
import static java.time.DayOfWeek.SUNDAY;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.LocalDate;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HolidayTest {
  /** Days of February 2027, in which the 6th is a Saturday. A star marks a day in lieu. */
  @ParameterizedTest
  @CsvSource(
      textBlock =
          """
          7,        false, 7 8
          6,        false, 6
          6 7,      false, 6 7 8
          7 7,      false, 7 8
          7 8,      false, 7 8 9
          7 8*,     false, 7 8
          7 8 9*,   false, 7 8 9
          6 7,      true,  6 7 8 9
          6 7 8*,   true,  6 7 8 9
          """)
  void aDayInLieuIsTheNextBusinessDayUnlessOneIsListed(
      String listed, boolean saturdayToo, String closed) {
    List<Holiday> holidays =
        Stream.of(listed.split(" "))
            .map(day -> new Holiday(LocalDate.of(2027, 2, day.charAt(0) - '0'), day.endsWith("*")))
            .toList();
    Set<DayOfWeek> weekend = Set.of(SATURDAY, SUNDAY);

    Set<LocalDate> dates =
        Holiday.withDaysInLieu(holidays, saturdayToo ? weekend : Set.of(SUNDAY), weekend);

    assertThat(dates.stream().sorted().map(day -> "" + day.getDayOfMonth()).collect(joining(" ")))
        .isEqualTo(closed);
  }
}
