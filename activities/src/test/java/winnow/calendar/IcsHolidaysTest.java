package winnow.calendar;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class IcsHolidaysTest {
  private static final String NEW_YEAR = "DTSTART;VALUE=DATE:20270101";

  @TempDir Path folder;

  /** Each event's lines are set apart by spaces. */
  private static String calendar(String... events) {
    return "BEGIN:VCALENDAR\nVERSION:2.0\n"
        + Stream.of(events)
            .map(
                lines ->
                    "BEGIN:VEVENT\nSUMMARY:Fête\n" + lines.replace(' ', '\n') + "\nEND:VEVENT\n")
            .collect(joining())
        + "END:VCALENDAR\n";
  }

  private String daysOf2027(String text) throws IOException {
    return IcsHolidays.read(
            Files.writeString(folder.resolve("holidays.ics"), text),
            ZoneId.of("Asia/Singapore"),
            LocalDate.parse("2027-01-01"))
        .stream()
        .map(Holiday::date)
        .filter(day -> day.getYear() == 2027)
        .sorted()
        .map(day -> day.toString().substring(5))
        .collect(joining(" "));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      DTSTART;VALUE=DATE:20270206                                                      | 02-06
      DTSTART:20270206 DTEND:20270206                                                  | 02-06
      DTSTART;VALUE=DATE:20270206 DTEND;VALUE=DATE:20270209                            | 02-06 02-07 02-08
      DTSTART;VALUE=DATE:20270206 DURATION:P2D                                         | 02-06 02-07
      DTSTART:20270206T000000 DTEND:20270207T235959                                    | 02-06 02-07
      DTSTART:20270206T000000Z DTEND:20270207T000000Z                                  | 02-06
      DTSTART:20270205T160000Z DTEND:20270206T160000Z                                  | 02-06
      DTSTART:20270205T160000Z DTEND:20270207T155959Z                                  | 02-06 02-07
      DTSTART:20270205T160000Z DURATION:PT24H                                          | 02-06
      DTSTART:20200808T160000Z DURATION:P1D RRULE:FREQ=YEARLY;BYMONTH=8;BYMONTHDAY=8   | 08-09
      DTSTART:20270103T160000Z DURATION:P1D RRULE:FREQ=DAILY;UNTIL=20270105T235959Z EXDATE:20270104T160000Z | 01-04 01-06
      DTSTART;VALUE=DATE;TZID=Asia/Singapore:20270206 DTEND;VALUE=DATE;TZID=Nowhere:20270207 | 02-06
      DTSTART;VALUE=DATE:20270206 RRULE: EXDATE: DTEND: CREATED:yesterday              | 02-06
      DTSTART;VALUE=DATE:20270206 BEGIN:VALARM DESCRIPTION:Observance DURATION:P3D END:VALARM | 02-06
      DTSTART:20270206T000000 DURATION:P1D                                             | 02-06
      DTSTART;TZID=Asia/Tokyo:20270206T000000 DTEND;TZID=Asia/Tokyo:20270207T000000    | 02-06
      DTSTART;VALUE=DATE:19701225 DTEND;VALUE=DATE:19701227 RRULE:FREQ=YEARLY          | 12-25 12-26
      DTSTART;VALUE=DATE:20200525 RRULE:FREQ=YEARLY;BYMONTH=5;BYDAY=-1MO               | 05-31
      DTSTART;VALUE=DATE:20201126 RRULE:FREQ=YEARLY;BYMONTH=11;BYDAY=TH;BYSETPOS=4     | 11-25
      DTSTART;VALUE=DATE:20270109 RRULE:FREQ=MONTHLY;BYDAY=2SA;COUNT=2                 | 01-09 02-13
      DTSTART;VALUE=DATE:20270104 RRULE:FREQ=WEEKLY;UNTIL=20270111T235959Z             | 01-04 01-11
      DTSTART;VALUE=DATE:20270104 RRULE:FREQ=DAILY;COUNT=4 EXDATE;VALUE=DATE:20270105,20270106 | 01-04 01-07
      DTSTART;VALUE=DATE:20260403 RDATE;VALUE=DATE:20270326,20280414                   | 03-26
      """)
  void eachDayOfAnAllDayEventIsAHoliday(String event, String days) throws IOException {
    assertThat(daysOf2027(calendar(event))).isEqualTo(days);
  }

  @Test
  void cancelledEventsTimedEventsAndObservancesAreNoHolidays() throws IOException {
    assertThat(
            daysOf2027(
                calendar(
                    NEW_YEAR,
                    "DTSTART;VALUE=DATE:20270102 STATUS:CANCELLED",
                    "DTSTART;VALUE=DATE:20270214 DESCRIPTION:Observance\\nTo_hide_them",
                    "DTSTART;VALUE=DATE:20270215 CATEGORIES:Observances",
                    "DTSTART:20270103T160000Z DTEND:20270103T170000Z",
                    "DTSTART:20270103T090000Z DTEND:20270103T100000Z")))
        .isEqualTo("01-01");
  }

  @Test
  void anOccurrenceThatWasMovedCountsOnlyOnItsNewDay() throws IOException {
    assertThat(
            daysOf2027(
                calendar(
                    "UID:a DTSTART;VALUE=DATE:20200704 RRULE:FREQ=YEARLY",
                    "UID:a RECURRENCE-ID;VALUE=DATE:20270704 DTSTART;VALUE=DATE:20270705")))
        .isEqualTo("07-05");
  }

  @Test
  void aDayInLieuIsKnownByItsName() throws IOException {
    Path file =
        Files.writeString(
            folder.resolve("holidays.ics"),
            calendar(NEW_YEAR, "DTSTART:20270104").replaceFirst("Fête", "Fête (observed)"));

    assertThat(IcsHolidays.read(file, ZoneId.of("UTC"), LocalDate.parse("2027-01-01")))
        .extracting(Holiday::inLieu)
        .containsExactly(true, false);
  }

  @Test
  void outlooksOwnZoneNamesAreRead() throws IOException {
    String zone =
        """
        BEGIN:VTIMEZONE
        TZID:Singapore Standard Time
        BEGIN:STANDARD
        DTSTART:16010101T000000
        TZOFFSETFROM:+0800
        TZOFFSETTO:+0800
        END:STANDARD
        END:VTIMEZONE
        """;
    String text =
        calendar("DTSTART;TZID=Z:20270809T000000 DTEND;TZID=Z:20270810T000000")
            .replace("=Z", "=\"Singapore Standard Time\"");

    assertThat(daysOf2027(text.replace("BEGIN:VEVENT", zone + "BEGIN:VEVENT"))).isEqualTo("08-09");
  }

  static Stream<String> untidyFiles() {
    String clean = calendar(NEW_YEAR);
    return Stream.of(
        "\uFEFF" + clean,
        clean.replace("\n", "\r\n"),
        clean.replace("\n", " \n"),
        clean.replace("\n", "\n\n"),
        clean.replace("20270101", "2027\r\n 0101"),
        clean.replace("Fête", "F\n\tête\\, with \"quotes\""),
        clean.replace("BEGIN:VEVENT", "BEGIN:VTIMEZONE\nEND:VTIMEZONE\nBEGIN:VEVENT"),
        clean.replace(
            "BEGIN:VEVENT",
            "BEGIN:VTIMEZONE\nTZID:x\nBEGIN:STANDARD\nTZOFFSETTO:+8\nDTSTART:0\nEND:STANDARD\nEND:VTIMEZONE\nBEGIN:VEVENT"),
        clean.strip());
  }

  @ParameterizedTest
  @MethodSource("untidyFiles")
  void anUntidyFileGivesTheSameDays(String text) throws IOException {
    assertThat(daysOf2027(text)).isEqualTo("01-01");
  }

  static Stream<Arguments> badFiles() {
    return Stream.of(
        Arguments.of("<html>Not found</html>", "starts with BEGIN:VCALENDAR"),
        Arguments.of(calendar(NEW_YEAR) + calendar(NEW_YEAR), "not one calendar"),
        Arguments.of(calendar(NEW_YEAR).replace("END:VCALENDAR\n", ""), "end of file"),
        Arguments.of(calendar("DTSTART:20270103T090000Z"), "no all-day event"),
        Arguments.of(calendar("DTSTART;VALUE=DATE:20271345"), "20271345"),
        Arguments.of(calendar("UID:a"), "\"Fête\" has a bad date"),
        Arguments.of(calendar(NEW_YEAR + " RRULE:FREQ=SOMETIMES"), "SOMETIMES"),
        Arguments.of(calendar(NEW_YEAR + " RRULE:RSCALE=CHINESE;FREQ=YEARLY"), "another calendar"),
        Arguments.of(calendar(NEW_YEAR + " DTEND;VALUE=DATE:99990101"), "100,000 days"));
  }

  @ParameterizedTest
  @MethodSource("badFiles")
  void aBadFileIsRefusedWithTheReason(String text, String why) {
    assertThatThrownBy(() -> daysOf2027(text))
        .isInstanceOf(IllegalArgumentException.class)
        .hasMessageContaining(why);
  }
}
