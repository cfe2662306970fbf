package winnow.workflows.format;

import static java.util.stream.Collectors.joining;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes text from users and providers safe to show and to store. */
public final class Text {
  /** One line of at most {@code limit} characters, with nothing that drives a terminal. */
  public static String line(String text, int limit) {
    if (text.length() <= limit && isPlain(text)) {
      return text;
    }
    StringBuilder line = new StringBuilder();
    text.codePoints().limit(limit).forEach(c -> line.appendCodePoint(isPlain(c) ? c : ' '));
    if (line.length() < text.length()) {
      line.setLength(line.offsetByCodePoints(line.length(), -1));
      line.append('…');
    }
    return line.toString();
  }

  /** Whether the text holds no control, invisible or broken character. */
  public static boolean isPlain(String text) {
    for (int at = 0; at < text.length(); at += Character.charCount(text.codePointAt(at))) {
      if (!isPlain(text.codePointAt(at))) {
        return false;
      }
    }
    return true;
  }

  private static boolean isPlain(int c) {
    return (c >= ' ' && c <= '~')
        || switch (Character.getType(c)) {
          case Character.CONTROL,
              Character.FORMAT,
              Character.SURROGATE,
              Character.LINE_SEPARATOR,
              Character.PARAGRAPH_SEPARATOR ->
              false;
          default -> true;
        };
  }

  /** The text as one word of a shell command that a person is told to type. */
  public static String shellWord(String text) {
    return text.matches("[\\w.:/@+=-]+")
        ? text
        : "'" + line(text, 1000).replace("'", "'\\''") + "'";
  }

  /** How the answer to an update begins, since all admins read their answers in one history. */
  public static String answerTo(String by, String update) {
    return by.isBlank() ? "" : "Answer to " + line(by.strip(), 100) + "'s " + update + ": ";
  }

  /** "1,200". */
  public static String number(long count) {
    // Formatting is slow, and every run writes several small counts.
    return count >= 0 && count < 1000
        ? Long.toString(count)
        : String.format(Locale.ROOT, "%,d", count);
  }

  /** "1 list", "1,200 lists". */
  public static String count(long count, String thing) {
    return number(count) + " " + thing + (count == 1 ? "" : "s");
  }

  public static String entries(long count) {
    return number(count) + (count == 1 ? " entry" : " entries");
  }

  /** "EUR 1,200.50", with every digit. */
  public static String money(@Nullable String currency, BigDecimal amount) {
    String number = String.format(Locale.ROOT, "%,." + Math.max(0, amount.scale()) + "f", amount);
    return currency == null || currency.isEmpty() ? number : currency + " " + number;
  }

  /** "EUR 1,200.50 and SGD 30.00", for the first ten currencies. */
  public static String money(Map<String, BigDecimal> byCurrency) {
    return byCurrency.entrySet().stream()
            .limit(10)
            .map(sum -> money(sum.getKey(), sum.getValue()))
            .collect(joining(" and "))
        + (byCurrency.size() > 10 ? " and more" : "");
  }

  private Text() {}
}
