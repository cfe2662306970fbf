package winnow.report;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.workflows.format.Text;

/**
 * An entry's {@code amount} and {@code currency}.
 *
 * @param text the amount as it came
 * @param value null unless it is a number that fits {@link #PRECISION} and {@link #SCALE}
 * @param currency in upper case; null if the entry has none
 */
public record Amount(String text, @Nullable BigDecimal value, @Nullable String currency) {
  /** The widest decimal of Hive and Athena. It holds any 64-bit number. */
  public static final int PRECISION = 38;

  public static final int SCALE = 18;

  private static final int LONGEST_CURRENCY = 40;

  /** Empty if the entry has no {@code amount}. */
  public static Optional<Amount> of(Entry entry) {
    if (entry.fields() == null) {
      return Optional.empty();
    }
    JsonNode fields = entry.asObject();
    JsonNode amount = fields.path("amount");
    if (amount.isMissingNode()) {
      return Optional.empty();
    }
    String currency = fields.hasNonNull("currency") ? text(fields.path("currency")).strip() : "";
    return Optional.of(
        new Amount(
            text(amount),
            value(text(amount)),
            currency.isEmpty()
                ? null
                : Text.line(currency.toUpperCase(Locale.ROOT), LONGEST_CURRENCY)));
  }

  private static String text(JsonNode value) {
    return value.isValueNode() ? value.asText() : value.toString();
  }

  private static @Nullable BigDecimal value(String text) {
    try {
      BigDecimal value = new BigDecimal(text.strip());
      // Judged by its exponent alone: adding 1e999999999 to anything would take gigabytes.
      if ((long) value.precision() - value.scale() > PRECISION - SCALE) {
        return null;
      }
      BigDecimal fitted = value.scale() > SCALE ? value.stripTrailingZeros() : value;
      return fitted.scale() > SCALE ? null : fitted;
    } catch (NumberFormatException notANumber) {
      return null;
    }
  }
}
