package winnow.lake.topics;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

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
    return parts.matches()
        ? Optional.of(
            new RangeName(
                parts.group(1), Long.parseLong(parts.group(2)), Long.parseLong(parts.group(3)) + 1))
        : Optional.empty();
  }

  String file() {
    return partition + "-" + from + "-" + (end - 1) + ".parquet";
  }
}
