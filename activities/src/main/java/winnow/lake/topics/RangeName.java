package winnow.lake.topics;

import java.time.LocalDate;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import winnow.lake.table.Table;

/**
 * What a topic's file is named by.
 *
 * @param partition the topic's ID and the partition's number, as manifests have them
 * @param end the first offset after the range
 */
record RangeName(String partition, long from, long end) {
  private static final Pattern FILE =
      Pattern.compile("([0-9a-f]{32}-\\d+)-(\\d{1,18})-(\\d{1,18})\\.parquet");

  /** Empty for a file that Winnow did not write. */
  static Optional<RangeName> ofFile(String name) {
    Matcher parts = FILE.matcher(name);
    if (!parts.matches()) {
      return Optional.empty();
    }
    long last = Long.parseLong(parts.group(3));
    return Optional.of(new RangeName(parts.group(1), Long.parseLong(parts.group(2)), last + 1));
  }

  String key(Table<?> table, LocalDate date) {
    return table.folder(date) + "/" + partition + "-" + from + "-" + (end - 1) + ".parquet";
  }
}
