package winnow.calendar;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.DayOfWeek;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class BusinessCalendarTest {
  private static BusinessCalendar calendar(String zone, String from, String until) {
    return new BusinessCalendar(
        ZoneId.of(zone),
        Set.of(),
        Set.of(),
        new BusinessCalendar.Hours(LocalTime.parse(from), LocalTime.parse(until)),
        0);
  }

  private final BusinessCalendar singapore =
      new BusinessCalendar(
          ZoneId.of("Asia/Singapore"),
          Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY),
          Set.of(LocalDate.parse("2027-02-08")),
          new BusinessCalendar.Hours(LocalTime.of(9, 0), LocalTime.of(16, 0)),
          0);

  @ParameterizedTest
  @CsvSource({
    "2027-02-05, 2027-02-05",
    "2027-02-06, 2027-02-09",
    "2027-02-07, 2027-02-09",
    "2027-02-08, 2027-02-09",
    "2027-02-09, 2027-02-09"
  })
  void aLongWeekendsListsShareTheNextBusinessDay(LocalDate due, LocalDate collected) {
    assertThat(singapore.collectionDate(due)).isEqualTo(collected);
  }

  @ParameterizedTest
  @CsvSource({
    "2027-02-04T15:59:59Z, 2027-02-05T01:00:00Z, its collection date is 2027-02-05",
    "2027-02-05T00:59:59Z, 2027-02-05T01:00:00Z, the day's hours have not begun",
    "2027-02-05T08:00:00Z, 2027-02-09T01:00:00Z, the day's hours are over",
    "2027-02-06T03:00:00Z, 2027-02-09T01:00:00Z, 2027-02-06 is a weekend day",
    "2027-02-08T03:00:00Z, 2027-02-09T01:00:00Z, 2027-02-08 is a holiday"
  })
  void aClosedBankSaysUntilWhenAndWhy(Instant now, Instant until, String why) {
    assertThat(singapore.closedFor(LocalDate.parse("2027-02-05"), now))
        .contains(new BusinessCalendar.Closed(until, why));
  }

  @ParameterizedTest
  @ValueSource(strings = {"2027-02-05T01:00:00Z", "2027-02-05T07:59:59Z", "2027-03-01T03:00:00Z"})
  void aListMayBeSentWithinTheHoursOfItsDateOrALaterOne(Instant now) {
    assertThat(singapore.closedFor(LocalDate.parse("2027-02-05"), now)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"Pacific/Kiritimati, 2027-01-05", "UTC, 2027-01-04", "Pacific/Pago_Pago, 2027-01-03"})
  void oneMomentIsThreeDatesAroundTheWorld(ZoneId zone, LocalDate date) {
    BusinessCalendar calendar =
        new BusinessCalendar(zone, Set.of(), Set.of(), BusinessCalendar.Hours.ALL_DAY, 0);
    Instant now = Instant.parse("2027-01-04T10:30:00Z");

    assertThat(calendar.dateOf(now)).isEqualTo(date);
    assertThat(calendar.closedFor(date, now)).isEmpty();
    assertThat(calendar.closedFor(date.plusDays(1), now)).isPresent();
  }

  @ParameterizedTest
  @CsvSource({
    "America/New_York, 2027-03-14, PT23H",
    "America/New_York, 2027-11-07, PT25H",
    "America/Havana, 2027-03-14, PT23H",
    "America/Havana, 2027-11-07, PT25H",
    "Australia/Lord_Howe, 2027-10-03, PT23H30M"
  })
  void aDayOnWhichTheClocksChangeIsOpenFromEndToEnd(ZoneId zone, LocalDate date, Duration length) {
    BusinessCalendar calendar =
        new BusinessCalendar(zone, Set.of(), Set.of(), BusinessCalendar.Hours.ALL_DAY, 0);

    assertThat(Duration.between(calendar.opening(date), calendar.closing(date))).isEqualTo(length);
    assertThat(calendar.opening(date)).isEqualTo(calendar.closing(date.minusDays(1)));
    assertThat(
            Stream.iterate(
                calendar.opening(date),
                calendar.closing(date)::isAfter,
                now -> now.plusSeconds(900)))
        .allMatch(now -> calendar.closedFor(date, now).isEmpty());
  }

  @Test
  void aSkippedOpeningIsTheEndOfTheGap() {
    assertThat(
            calendar("America/New_York", "02:30", "16:00").opening(LocalDate.parse("2027-03-14")))
        .isEqualTo("2027-03-14T07:00:00Z");
  }

  @Test
  void aRepeatedCutOffPassesOnceAndDoesNotReopen() {
    BusinessCalendar calendar = calendar("America/New_York", "00:00", "01:30");
    LocalDate date = LocalDate.parse("2027-11-07");

    assertThat(calendar.closedFor(date, Instant.parse("2027-11-07T05:15:00Z"))).isEmpty();
    assertThat(calendar.closedFor(date, Instant.parse("2027-11-07T06:15:00Z")))
        .map(BusinessCalendar.Closed::until)
        .contains(Instant.parse("2027-11-08T05:00:00Z"));
  }
}
