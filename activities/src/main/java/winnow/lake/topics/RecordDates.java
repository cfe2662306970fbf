package winnow.lake.topics;

import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;

/** Gives a record's timestamp its date. It remembers the last day, since most records share one. */
final class RecordDates {
  /** The date of a record whose timestamp is missing or cannot be right. */
  static final LocalDate UNDATED = LocalDate.EPOCH;

  static final LocalDate LAST = LocalDate.of(2099, 12, 31);
  private static final LocalDate FIRST = LocalDate.of(2000, 1, 1);

  private final ZoneId zone;
  private LocalDate date = UNDATED;
  private long dayStart;
  private long dayEnd;

  RecordDates(ZoneId zone) {
    this.zone = zone;
  }

  LocalDate of(long millis) {
    if (millis < dayStart || millis >= dayEnd) {
      LocalDate found = LocalDate.ofInstant(Instant.ofEpochMilli(millis), zone);
      if (found.isBefore(FIRST) || found.isAfter(LAST)) {
        return UNDATED;
      }
      date = found;
      dayStart = date.atStartOfDay(zone).toInstant().toEpochMilli();
      dayEnd = date.plusDays(1).atStartOfDay(zone).toInstant().toEpochMilli();
    }
    return date;
  }
}
