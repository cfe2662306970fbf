package winnow.operations.health;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Adoption;
import winnow.ledger.query.ScheduledRuns;
import winnow.ledger.store.Act;
import winnow.testing.Database;

class MissingListTest extends HealthCase {
  /** As a worker does at its start. */
  private void startWith(String time, String cron, int leadDays) {
    books.clock.set(time);
    books
        .site
        .set("schedule.cron", cron)
        .set("calendar.lead_days", leadDays)
        .set("calendar.weekend", List.of("saturday", "sunday"));
    try (Ledger ledger = books.site.config().openLedger()) {
      new ScheduledRuns(ledger).noteSchedule();
    }
  }

  private List<String> missingAt(String time) {
    books.clock.set(time);
    return problems().stream()
        .filter(problem -> problem.kind() == ProblemKind.MISSING_LIST)
        .map(problem -> problem.date().toString())
        .toList();
  }

  @ParameterizedTest
  @EnumSource
  void aMissingListStaysAProblemAfterLaterOnesHaveArrived(Database database) {
    use(database);
    startWith("2027-01-04T08:00:00Z", "0 9 * * *", 0);
    ack(MONDAY); // Too early: nothing is missing yet.
    books.clock.set("2027-01-05T09:00:00Z");
    books.daily("[1]");
    startWith("2027-01-05T10:00:00Z", null, 0);

    assertThat(missingAt("2029-06-01T12:00:00Z")).containsExactly(MONDAY);
    assertThat(problems().get(0).command()).isEqualTo("winnow daily --date " + MONDAY);
    ack(MONDAY);
    assertThat(found()).isEmpty();
  }

  @Test
  void aCronLineThatMovesPastTodaysFiringStillOwesToday() {
    startWith("2027-01-04T08:00:00Z", "0 10 * * *", 0);
    startWith("2027-01-04T09:30:00Z", "0 9 * * *", 0);

    assertThat(missingAt("2027-01-04T09:50:00Z")).containsExactly(MONDAY);
    books.daily("[1]");
    assertThat(found()).isEmpty();
  }

  @Test
  void aFiringThatWasMovedToLaterIsAwaited() {
    startWith("2027-01-04T08:00:00Z", "0 9 * * *", 0);
    startWith("2027-01-04T08:30:00Z", "0 15 * * *", 0);

    assertThat(missingAt("2027-01-04T14:00:00Z")).isEmpty();
    assertThat(missingAt("2027-01-04T15:20:00Z")).containsExactly(MONDAY);
  }

  @Test
  void withLeadDaysAListIsMissingFromItsSendingDay() {
    startWith("2027-01-07T08:00:00Z", "0 9 * * 1-5", 2);

    assertThat(missingAt("2027-01-07T09:20:00Z"))
        .containsExactly("2027-01-11", "2027-01-10", "2027-01-09");
  }

  @Test
  void turningLeadDaysOnOwesTheDatesThatItPassesOver() {
    startWith("2027-01-04T10:00:00Z", "0 9 * * *", 0);
    startWith("2027-01-04T11:00:00Z", "0 9 * * *", 2);

    assertThat(missingAt("2027-01-04T12:00:00Z")).containsExactly("2027-01-06", TUESDAY);
  }

  @Test
  void afterARestoreTheAdviceIsToImportAndNeverToFetch() {
    startWith("2027-01-04T08:00:00Z", "0 9 * * *", 0);
    books.daily("[1]");
    books.clock.set("2027-01-05T12:00:00Z");

    new Adoption(books.ledger()).adopt(new Act("ops", "restored"));

    assertThat(books.site.winnow("status").out())
        .contains(
            "may lack charges made from 2027-01-04 to 2027-01-05",
            "winnow import --file FILE --date " + TUESDAY)
        .doesNotContain("winnow daily");
    books.out("resume");
    assertThat(found()).containsExactly("missing_list " + TUESDAY);
    books.out(
        "import",
        "--file",
        books.site.write("paid.txt", "1\n").toString(),
        "--date",
        TUESDAY,
        "--note",
        "from the provider");
    assertThat(found()).isEmpty();
    assertThat(missingAt("2027-01-06T12:00:00Z")).containsExactly("2027-01-06");
    assertThat(problems().get(0).command()).startsWith("winnow daily");
  }
}
