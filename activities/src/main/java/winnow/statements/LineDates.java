package winnow.statements;

import com.google.common.base.Suppliers;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.time.format.TextStyle;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import winnow.entry.BadFileException;

/** Reads a line's date. One that could mean two days is refused. */
public final class LineDates {
  /** What comes first in a date such as 01/02/2027. */
  public enum Order {
    DAY_FIRST,
    MONTH_FIRST
  }

  private static final String TIME = "(?:(?:T|,? )\\d\\d?:.*)?";
  private static final Pattern YEAR_FIRST =
      Pattern.compile("(\\d{4})([-/.])(\\d\\d?)\\2(\\d\\d?)(?:Z|[+-]\\d\\d:\\d\\d)?" + TIME);
  private static final Pattern YEAR_LAST =
      Pattern.compile("(\\d\\d?)([-/.])(\\d\\d?)\\2(\\d{4})" + TIME);
  private static final Pattern WITH_OFFSET =
      Pattern.compile("\\d{4}-\\d\\d-\\d\\dT.+(Z|[+-]\\d\\d:\\d\\d)");

  private static final String WEEKDAY = "(?:\\p{L}+\\.?,? )??";
  private static final String DAY = "(?<day>\\d\\d?)(?:st|nd|rd|th|\\.)?";
  private static final String MONTH = "(?<month>\\p{L}{3,})\\.?";
  private static final String YEAR = "(?<year>\\d{4}|\\d\\d)";
  private static final List<Pattern> WITH_MONTH_NAME =
      Stream.of(
              WEEKDAY + DAY + "[- /]?" + MONTH + ",?[- /]?" + YEAR,
              WEEKDAY + MONTH + "[- /]" + DAY + ",?[- /]" + YEAR,
              "(?<year>\\d{4})[- /]" + MONTH + "[- /]" + DAY)
          .map(form -> Pattern.compile(form + TIME))
          .toList();

  /** The full names, of which a date may give only the start. */
  private static final Supplier<Map<String, Month>> MONTHS =
      Suppliers.memoize(LineDates::months)::get;

  private static Map<String, Month> months() {
    Map<String, Month> months = new HashMap<>();
    for (String language : List.of("en", "de", "fr", "es", "it", "nl", "pt")) {
      for (Month month : Month.values()) {
        String name = month.getDisplayName(TextStyle.FULL, Locale.forLanguageTag(language));
        months.put(name.toLowerCase(Locale.ROOT), month);
      }
    }
    return months;
  }

  /** The order that this date shows, as 31/01/2027 does. */
  public static Optional<Order> orderOf(String text) {
    Matcher parts = YEAR_LAST.matcher(text);
    if (!parts.matches() || parts.group(2).equals(".")) {
      return Optional.empty();
    }
    return number(parts, 1) > 12
        ? Optional.of(Order.DAY_FIRST)
        : number(parts, 3) > 12 ? Optional.of(Order.MONTH_FIRST) : Optional.empty();
  }

  static LocalDate read(long line, String text, ZoneId zone, Supplier<Optional<Order>> order) {
    try {
      if (text.length() == 10 && text.charAt(4) == '-' && text.charAt(7) == '-') {
        return LocalDate.of( // The usual form, without the patterns, which take far longer.
            Integer.parseInt(text, 0, 4, 10),
            Integer.parseInt(text, 5, 7, 10),
            Integer.parseInt(text, 8, 10, 10));
      }
      if (text.length() > 10 && WITH_OFFSET.matcher(text).matches()) {
        return OffsetDateTime.parse(text).atZoneSameInstant(zone).toLocalDate();
      }
      Matcher parts = YEAR_FIRST.matcher(text);
      if (parts.matches()) {
        return LocalDate.of(number(parts, 1), number(parts, 3), number(parts, 4));
      }
      parts = YEAR_LAST.matcher(text);
      if (parts.matches()) {
        return yearLast(line, parts, order);
      }
      return withMonthName(text)
          .orElseGet(() -> LocalDate.parse(text, DateTimeFormatter.BASIC_ISO_DATE));
    } catch (DateTimeException | NumberFormatException e) {
      throw BadFileException.at(line, text, "a date must be written as in 2027-01-31");
    }
  }

  /** With dots the day comes first. With slashes or hyphens that depends on the country. */
  private static LocalDate yearLast(long line, Matcher parts, Supplier<Optional<Order>> ofColumn) {
    int first = number(parts, 1);
    int second = number(parts, 3);
    Optional<Order> order =
        parts.group(2).equals(".") || first == second
            ? Optional.of(Order.DAY_FIRST)
            : orderOf(parts.group()).or(ofColumn);
    if (order.isEmpty()) {
      throw BadFileException.at(
          line,
          parts.group(),
          "this date is ambiguous: the day or the month may come first. Write it as in 2027-01-31");
    }
    return order.get() == Order.DAY_FIRST
        ? LocalDate.of(number(parts, 4), second, first)
        : LocalDate.of(number(parts, 4), first, second);
  }

  private static Optional<LocalDate> withMonthName(String text) {
    for (Pattern form : WITH_MONTH_NAME) {
      Matcher parts = form.matcher(text);
      if (parts.matches()) {
        String start = parts.group("month").toLowerCase(Locale.ROOT);
        List<Month> months =
            MONTHS.get().entrySet().stream()
                .filter(name -> name.getKey().startsWith(start))
                .map(Map.Entry::getValue)
                .distinct()
                .toList();
        int year = Integer.parseInt(parts.group("year"));
        if (months.size() == 1) {
          int day = Integer.parseInt(parts.group("day"));
          return Optional.of(LocalDate.of(year < 100 ? 2000 + year : year, months.get(0), day));
        }
      }
    }
    return Optional.empty();
  }

  private static int number(Matcher parts, int group) {
    return Integer.parseInt(parts.group(group));
  }

  private LineDates() {}
}
