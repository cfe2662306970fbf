package winnow.operations.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CalendarCheckTest extends HealthCase {
  private void lastHolidayIs(String date) {
    books.site.write(
        "holidays.ics",
        "BEGIN:VCALENDAR\r\nVERSION:2.0\r\nBEGIN:VEVENT\r\nUID:1\r\nDTSTART;VALUE=DATE:"
            + date.replace("-", "")
            + "\r\nSUMMARY:Holiday\r\nEND:VEVENT\r\nEND:VCALENDAR\r\n");
    books.site.set("calendar.ics", List.of("holidays.ics"));
  }

  @Test
  void holidayFilesThatEndWithinAMonthAreAProblemUntilTheyAreRenewed() {
    lastHolidayIs("2027-02-05");
    assertThat(found()).isEmpty();
    nextDay();
    assertThat(found()).containsExactly("calendar 2027-02-05");

    lastHolidayIs("2027-12-25");

    assertThat(found()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"2026-12-25", MONDAY})
  void anAckOfTheLastHolidayOrOfTodayEndsIt(String date) {
    lastHolidayIs("2026-12-25");

    assertThat(ack(date)).contains("calendar");

    nextDay();
    assertThat(found()).isEmpty();
  }

  @Test
  void anAckOfTodaysShortfallLeavesIt() {
    lastHolidayIs("2026-12-25");
    books.daily("[null]");

    ack(MONDAY);

    assertThat(found()).containsExactly("calendar 2026-12-25");
  }
}
