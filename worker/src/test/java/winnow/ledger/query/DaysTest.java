package winnow.ledger.query;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.provider.Attempt;
import winnow.testing.BooksCase;
import winnow.testing.Database;
import winnow.workflows.Decision;
import winnow.workflows.activity.BatchRef;

class DaysTest extends BooksCase {
  @BeforeEach
  void setUp() {
    books
        .site
        .set("calendar.hours", "09:00-16:00")
        .set("calendar.weekend", List.of("saturday", "sunday"));
  }

  private Days.Day newest() {
    List<Days.Day> days = new Days(books.ledger()).recent(1);
    return days.get(days.size() - 1);
  }

  @ParameterizedTest
  @EnumSource
  void aDayIsCompleteOnceItsDailyListHasNoOpenEntry(Database database) {
    use(database);
    books.send(books.store(MONDAY, false, "[1]"));
    assertThat(newest().standing()).isEqualTo("not complete, no daily list");

    BatchRef list = books.store(MONDAY, true, "[2]");
    assertThat(newest().standing()).isEqualTo("not complete");

    books.send(list);
    nextDay();
    assertThat(newest().standing()).isEqualTo("complete, on time");
  }

  @Test
  void aDoubtSettledAfterHoursMakesTheDayLate() {
    BatchRef list = books.store(MONDAY, true, "[1]");
    Attempt attempt = books.doubt(list);
    books.clock.set("2027-01-04T16:00:01Z");
    assertThat(newest().standing()).isEqualTo("not complete, past its hours");

    books.decide(list, attempt, Decision.COLLECTED, null);

    assertThat(newest().standing()).isEqualTo("complete, late");
    assertThat(books.report(MONDAY).path("on_time").booleanValue()).isFalse();
  }

  @Test
  void aListThatArrivesAfterHoursDoesNotUndoADayThatWasOnTime() {
    books.daily("[1]");
    books.clock.set("2027-01-04T17:00:00Z");
    BatchRef late = books.store(MONDAY, false, "[2]");
    assertThat(newest().complete()).isFalse();

    books.clock.set("2027-01-05T09:00:00Z");
    books.send(late);
    assertThat(newest().standing()).isEqualTo("complete, on time");
  }

  @ParameterizedTest
  @EnumSource
  void mondayNeedsEachListThatWasScheduledOverTheWeekend(Database database) {
    use(database);
    books.site.set("schedule.cron", "0 9 * * *");
    books.clock.set("2027-01-01T12:00:00Z");
    ScheduledRuns firings = new ScheduledRuns(books.ledger());
    firings.noteSchedule();
    assertThat(firings.missing()).as("Friday's firing was before the schedule").isEmpty();
    books.clock.set("2027-01-02T09:00:00Z");
    BatchRef saturday = books.store("2027-01-02", true, "[1]");
    books.clock.set("2027-01-03T09:10:00Z");
    assertThat(firings.missing()).as("it may still be on its way").isEmpty();
    books.clock.set("2027-01-03T09:20:00Z");
    assertThat(firings.missing())
        .extracting(ScheduledRuns.Missing::due)
        .containsExactly(LocalDate.parse("2027-01-03"));

    books.clock.set("2027-01-04T09:00:00Z");
    books.send(saturday);
    books.daily("[1, 2]");
    assertThat(newest().complete()).isFalse();

    books.send(books.store("2027-01-03", true, "[2]"));
    assertThat(newest().standing()).isEqualTo("complete, on time");
    assertThat(newest().totals().summary()).isEqualTo("4 entries: 2 collected, 2 skipped.");
  }

  @Test
  void aWeekdayScheduleExpectsNoListFromTheWeekend() {
    books.site.set("schedule.cron", "0 9 * * 1-5");
    books.clock.set("2027-01-01T12:00:00Z");
    new ScheduledRuns(books.ledger()).noteSchedule();
    books.clock.set("2027-01-04T09:00:00Z");

    books.daily("[1]");

    assertThat(newest().standing()).isEqualTo("complete, on time");
  }

  @Test
  void aListThatIsEmptyOrFarFromItsRecentSizeIsPointedOut() {
    for (int day = 0; day < 3; day++) {
      books.daily("[1, 2, 3, 4]");
      assertThat(newest().remarks()).isEmpty();
      nextDay();
    }
    books.daily("[1]");
    assertThat(books.out("report"))
        .contains("The daily list due 2027-01-07 has 1 entry, far from the usual 4 entries.");

    nextDay();
    books.daily("[]");
    assertThat(newest().complete()).isTrue();
    assertThat(books.out("report", "--format", "html"))
        .contains("The daily list due 2027-01-08 is empty.");
  }
}
