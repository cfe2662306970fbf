package winnow.ledger.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.List;
import org.junit.jupiter.api.Test;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.Cron;
import winnow.provider.Attempt;
import winnow.testing.LedgerCase;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

class DaysTest extends LedgerCase {
  DaysTest() {
    hours = new BusinessCalendar.Hours(LocalTime.of(9, 0), LocalTime.of(16, 0));
  }

  private void send(BatchRef list) {
    call(list, SUCCESS);
  }

  private BatchRef today(String entries) {
    return daily(ledger().policy().calendar().dateOf(clock.instant()), entries);
  }

  private void nextDay() {
    clock.advance(Duration.ofDays(1));
  }

  private Days.Day newest() {
    List<Days.Day> days = new Days(ledger()).recent(1);
    return days.get(days.size() - 1);
  }

  @Test
  void aDayIsCompleteOnceItsDailyListHasNoOpenEntry() {

    send(list(MONDAY, "1"));
    assertThat(newest().completeness()).isEqualTo("not complete, no daily list");

    BatchRef list = daily(MONDAY, "2");
    assertThat(newest().completeness()).isEqualTo("not complete");

    send(list);
    nextDay();
    assertThat(newest().completeness()).isEqualTo("complete, on time");
  }

  @Test
  void aDoubtSettledAfterHoursMakesTheDayLate() {
    BatchRef list = daily(MONDAY, "1");
    Attempt attempt = call(list, UNCLEAR);
    clock.set("2027-01-04T16:00:01Z");
    assertThat(newest().completeness()).isEqualTo("not complete, past its hours");

    decide(attempt, Decision.COLLECTED);

    assertThat(newest().completeness()).isEqualTo("complete, late");
    assertThat(newest().onTime()).isFalse();
  }

  @Test
  void aListThatArrivesAfterHoursDoesNotUndoADayThatWasOnTime() {
    send(today("1"));
    clock.set("2027-01-04T17:00:00Z");
    BatchRef late = list(MONDAY, "2");
    assertThat(newest().complete()).isFalse();

    clock.set("2027-01-05T09:00:00Z");
    send(late);
    assertThat(newest().completeness()).isEqualTo("complete, on time");
  }

  @Test
  void mondayNeedsEachListThatWasScheduledOverTheWeekend() {

    schedule = Cron.ofStored("0 9 * * *", ZoneOffset.UTC);
    clock.set("2027-01-01T12:00:00Z");
    ScheduledRuns scheduled = new ScheduledRuns(ledger());
    scheduled.noteSchedule();
    assertThat(scheduled.missing()).as("Friday's firing was before the schedule").isEmpty();
    clock.set("2027-01-02T09:00:00Z");
    BatchRef saturday = daily(LocalDate.parse("2027-01-02"), "1");
    clock.set("2027-01-03T09:10:00Z");
    assertThat(scheduled.missing()).as("it may still be on its way").isEmpty();
    clock.set("2027-01-03T09:20:00Z");
    assertThat(scheduled.missing())
        .extracting(ScheduledRuns.Missing::due)
        .containsExactly(LocalDate.parse("2027-01-03"));

    clock.set("2027-01-04T09:00:00Z");
    send(saturday);
    send(today("1, 2"));
    assertThat(newest().complete()).isFalse();

    assertEnds(
        daily(LocalDate.parse("2027-01-03"), "2"),
        "skipped: already collected by daily-2027-01-04-w2-batch-1");
    assertThat(newest().completeness()).isEqualTo("complete, on time");
    assertThat(newest().totals().summary()).isEqualTo("4 entries: 2 collected, 2 skipped.");
  }

  @Test
  void aWeekdayScheduleExpectsNoListFromTheWeekend() {
    schedule = Cron.ofStored("0 9 * * 1-5", ZoneOffset.UTC);
    clock.set("2027-01-01T12:00:00Z");
    new ScheduledRuns(ledger()).noteSchedule();
    clock.set("2027-01-04T09:00:00Z");

    send(today("1"));

    assertThat(newest().completeness()).isEqualTo("complete, on time");
  }

  @Test
  void aListThatIsEmptyOrFarFromItsRecentSizeIsPointedOut() {
    for (int day = 0; day < 3; day++) {
      send(today("1, 2, 3, 4"));
      assertThat(newest().remarks()).isEmpty();
      nextDay();
    }
    send(today("1"));
    assertThat(newest().remarks())
        .containsExactly(
            "The daily list due 2027-01-07 has 1 entry, far from the usual 4 entries.");

    nextDay();
    today("");
    assertThat(newest().complete()).isTrue();
    assertThat(newest().remarks()).containsExactly("The daily list due 2027-01-08 is empty.");
  }
}
