package winnow.calendar;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CronTest {
  private static Cron parse(String line, String zone) {
    return Cron.parse(line, ZoneId.of(zone), Instant.parse("2027-01-01T00:00:00Z"));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      30 2 * * *    | America/New_York | on 2027-03-14 the clocks in America/New_York jump from 02:00 to 03:00
      0 0 * * *     | America/Havana   | jump from 00:00 to 01:00
      0 9 * *       | UTC              | five fields
      @daily        | UTC              | five fields
      0 9 1 * MON   | UTC              | both the day of the month and of the week
      0 9 30 2 *    | UTC              | never fires
      /5 9 * * *    | UTC              | each field must be
      0 9 * * 1#2   | UTC              | each field must be
      0 24 * * *    | UTC              | 24 not in range
      0 9 * * 5-1   | UTC              | Invalid range
      """)
  void aLineThatCannotBeReliedOnIsRefusedWithTheReason(String line, String zone, String why) {
    assertThatThrownBy(() -> parse(line, zone))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0 9 * * *      | Pacific/Kiritimati | 2027-01-04 | 2027-01-03T19:00:00Z
      0 0 * * *      | UTC                | 2027-01-04 | 2027-01-04T00:00:00Z
      0 9 * * *      | America/New_York   | 2027-03-14 | 2027-03-14T13:00:00Z
      30 2,4 * * *   | America/New_York   | 2027-03-14 | 2027-03-14T08:30:00Z
      30 1 * * *     | America/New_York   | 2027-11-07 | 2027-11-07T05:30:00Z
      30 2 * * 1-5   | America/New_York   | 2027-03-14 |
      """)
  void itFiresByTheWallClock(String line, String zone, LocalDate date, Instant first) {
    assertThat(parse(line, zone).firstOn(date)).isEqualTo(Optional.ofNullable(first));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "7 | 0",
        "sun-thu | 0,1,2,3,4",
        "SAT-SUN | 0,6",
        "1-7 | 0,1,2,3,4,5,6",
        "*/3 | 0,3,6",
        "* | *"
      })
  void weekdaysBecomeAPlainList(String written, String list) {
    assertThat(parse("0  9 * * " + written, "UTC").line()).isEqualTo("0 9 * * " + list);
  }
}
