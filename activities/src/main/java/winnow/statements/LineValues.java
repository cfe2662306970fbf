package winnow.statements;

import java.math.BigDecimal;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads a line's amount, date and code. A value that could mean two things is refused. */
final class LineValues {
  static final int LONGEST_TEXT = 256;

  private static final Pattern AMOUNT =
      Pattern.compile("\\+?(\\d{1,30}(\\.\\d{0,30})?|\\.\\d{1,30})");
  private static final String TIME = "(?:[T ]\\d\\d?:.*)?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)(?:Z|[+-]\\d\\d:\\d\\d)?" + TIME);
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})" + TIME);
  private static final Pattern WITH_OFFSET =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT.+(Z|[+-]\\d\\d:\\d\\d)");

  static @Nullable BigDecimal amount(long line, @Nullable String text) {
    if (text != null && !AMOUNT.matcher(text).matches()) {
      throw BadStatementException.ofValue(
          line, text, "an amount must be a number such as 19.90, with no sign and no currency");
    }
    return text == null ? null : new BigDecimal(text);
  }

  /** A currency or a return code, which are compared in any case. */
  static @Nullable String upperCase(@Nullable String text) {
    return text == null ? null : text.toUpperCase(Locale.ROOT);
  }

  /** A time with an offset gives its date in {@code zone}, where the ledger counts its days. */
  static @Nullable LocalDate date(long line, @Nullable String text, ZoneId zone) {
    if (text == null) {
      return null;
    }
    try {
      if (WITH_OFFSET.matcher(text).matches()) {
        return OffsetDateTime.parse(text).atZoneSameInstant(zone).toLocalDate();
      }
      Matcher parts = YEAR_FIRST.matcher(text);
      if (parts.matches()) {
        return LocalDate.of(number(parts, 1), number(parts, 3), number(parts, 4));
      }
      parts = YEAR_LAST.matcher(text);
      return parts.matches()
          ? yearLast(line, parts)
          : LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE);
    } catch (DateTimeException e) {
      throw BadStatementException.ofValue(line, text, "a date must be written as in 2027-01-31");
    }
  }

  /** With dots the day comes first. With slashes or hyphens that depends on the country. */
  private static LocalDate yearLast(long line, Matcher parts) {
    int first = number(parts, 1);
    int second = number(parts, 3);
    if (parts.group(2).equals(".") || first > 12 || first == second) {
      return LocalDate.of(number(parts, 4), second, first);
    }
    if (second > 12) {
      return LocalDate.of(number(parts, 4), first, second);
    }
    throw BadStatementException.ofValue(
        line,
        parts.group(),
        "this date is ambiguous: the day or the month may come first. Write it as in 2027-01-31");
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }

  private LineValues() {}
}
