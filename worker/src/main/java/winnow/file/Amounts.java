package winnow.file;

import static java.util.Objects.requireNonNullElse;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import winnow.entry.BadFileException;
import winnow.entry.Money;

/** Reads an amount as people write it. One that could mean two numbers is refused. */
final class Amounts {
  private static final Pattern THOUSANDS_OR_FRACTION = Pattern.compile("[1-9]\\d{0,2}[.,]\\d{3}");

  /** Plain digits, groups of three, or India's groups of two. A fraction needs another mark. */
  private static final Pattern AMOUNT =
      Pattern.compile(
          """
          (?<whole> \\d{1,40}
                  | [1-9]\\d{0,2} (?<mark>[.,'’\\p{Z}]) \\d{3} (?:\\k<mark>\\d{3}){0,9}
                  | [1-9]\\d? (?<comma>,) (?:\\d{2},){1,9} \\d{3} )
          (?: (?!\\k<mark>|\\k<comma>) [.,] (?<fraction>\\d{1,40}) )?
          """,
          Pattern.COMMENTS);

  static boolean isCurrency(String code) {
    return Money.fractionDigits(code.toUpperCase(Locale.ROOT)) != null;
  }

  static boolean isAmount(String cell) {
    return AMOUNT.matcher(cell).matches();
  }

  /** As digits with a decimal point, and every digit kept. {@code currency} may be empty. */
  static String read(long line, String cell, String currency) {
    if (THOUSANDS_OR_FRACTION.matcher(cell).matches()) {
      return byCurrency(line, cell, currency);
    }
    Matcher amount = AMOUNT.matcher(cell);
    if (!amount.matches()) {
      throw BadFileException.at(
          line, cell, "an amount must be a number such as 19.90, with no sign and no currency");
    }
    String fraction = amount.group("fraction");
    return amount.group("whole").replaceAll("\\D", "") + (fraction == null ? "" : "." + fraction);
  }

  /**
   * 12.750 is a fraction in a currency with three decimals, and 1,250 is whole in one with none.
   */
  private static String byCurrency(long line, String cell, String currency) {
    int decimals = requireNonNullElse(Money.fractionDigits(currency.toUpperCase(Locale.ROOT)), 2);
    if ((decimals == 3 && cell.contains(".")) || (decimals == 0 && cell.contains(","))) {
      return cell.replace(",", "");
    }
    throw BadFileException.at(
        line,
        cell,
        "this amount is ambiguous: it may be thousands or a fraction. Write it as %s.00 or as %s0"
            .formatted(cell.replaceAll("\\D", ""), cell.replace(',', '.')));
  }

  private Amounts() {}
}
