package winnow.source;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * {@code source.query}, as JDBC takes it.
 *
 * @param dates how many parameters it has. Each is the due date
 */
public record SqlQuery(String text, int dates) {
  private static final String DATE = "{date}";

  /** The parts that matter here, and the quotes and comments in which they mean nothing. */
  private static final Pattern PARTS =
      Pattern.compile(
          "(?<comment>--[^\\n]*|/\\*.*?\\*/)|(?<quoted>'[^']*'|\"[^\"]*\"|\\$(?<tag>\\w*)\\$.*?\\$\\k<tag>\\$)|\\{date}|\\?\\??|\\S",
          Pattern.DOTALL);

  /** Throws {@link IllegalArgumentException}, saying why, if it is not one query. */
  public static SqlQuery parse(String written) {
    StringBuilder text = new StringBuilder();
    int dates = 0;
    boolean ended = false;
    Matcher part = PARTS.matcher(written);
    while (part.find()) {
      String found = part.group();
      if (found.equals(";") || part.group("comment") != null) {
        ended |= found.equals(";");
        found = ended ? "" : found;
      } else if (ended) {
        // A second statement could end the read-only transaction.
        throw new IllegalArgumentException("it must be one statement, and more follows a ;");
      } else if (found.equals(DATE)) {
        dates++;
        found = "?";
      } else if (found.contains(DATE)) {
        throw new IllegalArgumentException(
            "write {date} with no quotes, since it is bound as a date");
      } else if (found.startsWith("?")) {
        found = "??"; // How PostgreSQL's driver takes the JSON operator. Elsewhere it is an error.
      }
      part.appendReplacement(text, Matcher.quoteReplacement(found));
    }
    if (text.toString().isBlank()) {
      throw new IllegalArgumentException("it is empty");
    }
    return new SqlQuery(text.toString().strip(), dates);
  }
}
