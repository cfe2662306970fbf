package winnow.entry;

import com.google.common.base.CharMatcher;
import java.util.Locale;
import java.util.Optional;
import java.util.UUID;

/**
 * The ID of one entry in one attempt: W, ten characters for the attempt, three for the entry's slot
 * in its batch, and a check character. Its 15 capital letters and digits fit every bank's field.
 *
 * <p>The attempt's part is random and not a counter, so a restored ledger does not repeat it.
 *
 * @param tag the attempt's ten characters
 * @param slot the entry's place in its batch, from 0
 */
public record DebitId(String tag, int slot) {
  private static final int RADIX = 36;
  private static final long TAGS = 3_656_158_440_062_976L; // 36 to the power of 10.
  private static final CharMatcher DIGITS =
      CharMatcher.inRange('0', '9').or(CharMatcher.inRange('A', 'Z'));

  public static String tagOf(UUID attempt) {
    return digits(Long.remainderUnsigned(attempt.getLeastSignificantBits(), TAGS), 10);
  }

  /** Empty unless the text has the form and the right check character. Case does not matter. */
  public static Optional<DebitId> parse(String text) {
    String id = text.strip().toUpperCase(Locale.ROOT);
    return hasTheForm(id) && id.endsWith(check(id.substring(0, 14)))
        ? Optional.of(
            new DebitId(id.substring(1, 11), Integer.parseInt(id.substring(11, 14), RADIX)))
        : Optional.empty();
  }

  /** Not a regex, since each line of a statement is tested several times. */
  private static boolean hasTheForm(String id) {
    return id.length() == 15 && id.charAt(0) == 'W' && DIGITS.matchesAllOf(id);
  }

  @Override
  public String toString() {
    String body = "W" + tag + digits(slot, 3);
    return body + check(body);
  }

  /** ISO 7064's MOD 37,36, which catches any one wrong character. */
  private static String check(String body) {
    int product = RADIX;
    for (int at = 0; at < body.length(); at++) {
      int sum = (product + Character.digit(body.charAt(at), RADIX)) % RADIX;
      product = 2 * (sum == 0 ? RADIX : sum) % (RADIX + 1);
    }
    return digits((RADIX + 1 - product) % RADIX, 1);
  }

  private static String digits(long value, int width) {
    String text = Long.toString(value, RADIX).toUpperCase(Locale.ROOT);
    return "0".repeat(width - text.length()) + text;
  }
}
