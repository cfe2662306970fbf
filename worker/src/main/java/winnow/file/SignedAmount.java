package winnow.file;

import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * An amount in a bank's table, such as -19,90 € or (EUR 19.90), taken apart.
 *
 * @param currency what its sign or code stands for. Empty if it has none, or one such as $
 */
record SignedAmount(boolean negative, String number, String sign, String currency) {
  private static final Pattern PARTS = Pattern.compile("(\\D*)(\\d.*\\d|\\d)(\\D*)");
  private static final Pattern NO_CURRENCY = Pattern.compile("[-−+()\\p{Z}]");
  private static final Pattern SHARED_SIGN = Pattern.compile("[A-Z]{0,2}\\p{Sc}|(?i:kr|fr)\\.?");
  private static final Map<String, String> SIGNS = Map.of("€", "EUR", "£", "GBP", "₹", "INR");

  /** A cell that is nothing of the kind is left whole, for {@link Amounts} to refuse. */
  static SignedAmount of(String cell) {
    Matcher parts = PARTS.matcher(cell);
    if (parts.matches()) {
      String around = parts.group(1) + parts.group(3);
      String sign = NO_CURRENCY.matcher(around).replaceAll("");
      String currency =
          Amounts.isCurrency(sign) ? sign.toUpperCase(Locale.ROOT) : SIGNS.getOrDefault(sign, "");
      if (sign.isEmpty() || !currency.isEmpty() || SHARED_SIGN.matcher(sign).matches()) {
        boolean negative = Stream.of("-", "−", "(").anyMatch(around::contains);
        return new SignedAmount(negative, parts.group(2), sign, currency);
      }
    }
    return new SignedAmount(false, cell, "", "");
  }

  /** Whether its sign cannot be that of this currency. */
  boolean contradicts(String given) {
    String code = given.toUpperCase(Locale.ROOT);
    return !sign.isEmpty()
        && !code.isEmpty()
        && (currency.isEmpty() ? SIGNS.containsValue(code) : !currency.equals(code));
  }
}
