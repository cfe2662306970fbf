package winnow.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.testing.TestClock;

class CheckTest {
  @AutoClose Site site;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site = new Site(folder).set("calendar.zone", "Asia/Singapore").set("calendar.weekend", null);
    site.clock = new TestClock("2027-02-04T20:00:00Z");
  }

  @Test
  void itReachesEverythingShowsTenDaysAndChargesNobody() {
    site.environment.putAll(TemporalServer.shared().environment());
    site.set("calendar.holidays", List.of("2027-02-08"));
    site.bank.due = "[1, 2, null]";

    Site.Ran check = site.winnow("check");

    assertThat(check.code()).isZero();
    assertThat(check.out())
        .contains(
            "ok      Ledger: ",
            "workers on " + site.taskQueue + ": 0",
            "3 entries due today, 1 invalid",
            "Fri 2027-02-05  Fri 2027-02-05\n",
            "Sat 2027-02-06  Tue 2027-02-09  (due on a weekend day)",
            "Mon 2027-02-08  Tue 2027-02-09  (due on a holiday)")
        .endsWith(
            """
            Sun 2027-02-14  Mon 2027-02-15  (due on a weekend day)
            Weekdays closed in the coming year: 1
              Mon 2027-02-08
            """);
    assertThat(site.bank.fetches).containsExactly("/due/2027-02-05");
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void itPointsOutAWeekendHolidayUntilItHasADayInLieu() {
    site.set("calendar.holidays", List.of("2027-02-07"));
    assertThat(calendarPreview()).contains("have no day in lieu", "\n  Sun 2027-02-07");

    site.set("calendar.in_lieu", List.of("sunday"));
    assertThat(calendarPreview()).endsWith("year: 1\n  Mon 2027-02-08");
  }

  @Test
  void itPointsOutMoreClosedWeekdaysThanABankHas(@TempDir Path folder) throws Exception {
    Path file =
        Files.writeString(
            folder.resolve("days.ics"),
            "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART:20270208\nRRULE:FREQ=WEEKLY;COUNT=31\nEND:VEVENT\nEND:VCALENDAR");
    site.set("calendar.ics", List.of(file.toString()));

    assertThat(calendarPreview()).contains("coming year: 31", "more than 30 weekdays");
    assertThat(site.config().holidayFilesEnd()).contains(LocalDate.parse("2027-09-06"));
  }

  private String calendarPreview() {
    return String.join(
        "\n", new CalendarPreview(site.config().calendar(), site.config().today()).lines());
  }

  @Test
  void itPointsOutANextPageThatIsNotFetched() {
    site.environment.putAll(TemporalServer.shared().environment());
    site.set("source.entries", ".data[]");
    site.bank.due = "{\"data\": [1], \"meta\": {\"next_cursor\": \"abc\"}}";

    assertThat(site.winnow("check").out())
        .contains("would be held for review", ".meta.next_cursor");
    site.bank.due = "{\"data\": [1], \"cursor\": \"abc\"}";
    assertThat(site.winnow("check").out()).contains("its field .cursor looks like");
  }

  @Test
  void eachThingThatIsDownIsNamedAndTheRestIsStillChecked() {
    site.bank.due = "<html>Log in</html>";

    Site.Ran check = site.winnow("check");

    assertThat(check.code()).isEqualTo(1);
    assertThat(check.out())
        .contains(
            "ok      Ledger",
            "FAILED  Temporal: Temporal does not answer",
            "FAILED  Source",
            "not JSON",
            "Warning: no holiday is known");
  }

  @Test
  void aBadLedgerIsNotBlamedOnTemporal() {
    site.environment.putAll(TemporalServer.shared().environment());
    site.write("winnow.db", "This is no database, though it has the name of one.");

    assertThat(site.winnow("check").out()).contains("FAILED  Ledger", "ok      Temporal");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      200 | {"status": "Success"}                           | means: collected
      400 | {"status": "Error", "user_ids_with_error": [7]} | means: rejected, and the others sent again
      200 | {"status": "Error", "user_ids_with_error": [7]} | names {"user_id":7}
      200 | {"status": "Error"}                             | (refused)
      500 | {"status": "Success"}                           | (in_doubt)
      200 | <html>                                          | (in_doubt)
      429 | {}                                              | sent again later
      """)
  void aSampleReplyIsReadWithNoSecretAndNoCall(String status, String body, String meaning) {
    site.set("provider.headers.Key", "${UNSET}");

    Site.Ran check =
        site.winnow(
            "check", "--reply", site.write("reply.json", body).toString(), "--status", status);

    assertThat(check.code()).isZero();
    assertThat(check.out()).contains(meaning);
    assertThat(site.bank.fetches).isEmpty();
  }

  @Test
  void aMissingSampleIsBadInput() {
    assertThat(site.winnow("check", "--reply", "none.json"))
        .isEqualTo(new Site.Ran(2, "", "none.json cannot be read.\n"));
    assertThat(site.winnow("check", "--status", "400").err())
        .startsWith("--status goes with --reply");
  }

  @Test
  void itFailsIfOverHalfOfTheEntriesAreInvalid() {
    site.environment.putAll(TemporalServer.shared().environment());
    site.bank.due = "[\"cus_1\", \"cus_2\", null, 4, 5]";

    Site.Ran check = site.winnow("check");

    assertThat(check.code()).isEqualTo(1);
    assertThat(check.out())
        .contains(
            "FAILED  Source: 5 entries due today, 3 invalid. For 2 of them, the ID is neither a UUID nor a whole number. See ids.pattern.");
  }

  @Test
  void itSignsASampleAndPointsOutLeadDaysWithNoDate() {
    site.environment.putAll(TemporalServer.shared().environment());
    site.set("calendar.lead_days", 1)
        .set(
            "provider.sign.headers",
            "{Sig: ($body | fromjson | .user_ids[0] | tostring | hmac(\"sha1\"; \"hex\"))}");
    assertThat(site.winnow("check").out()).contains("FAILED  Provider", "hmac needs sign.secret");

    site.set("provider.sign.secret", "s3cret");
    assertThat(site.winnow("check").out()).contains("signed a sample", "does not use $value_date");
    assertThat(site.bank.calls).isEmpty();
  }
}
