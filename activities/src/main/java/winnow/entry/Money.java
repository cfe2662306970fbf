package winnow.entry;

import static java.util.stream.Collectors.toMap;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Currency;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Text;

/**
 * An exact amount.
 *
 * @param amount in major units: euros, not cents
 * @param currency in upper case, or null if none was given
 */
public record Money(BigDecimal amount, @Nullable String currency) implements EntryAmount {
  private static final Map<String, Integer> ISO_4217_DIGITS =
      Currency.getAvailableCurrencies().stream()
          .filter(known -> known.getDefaultFractionDigits() >= 0)
          .collect(toMap(Currency::getCurrencyCode, Currency::getDefaultFractionDigits));

  /** How many digits the currency has after the point. Null unless it is an ISO 4217 code. */
  public static @Nullable Integer fractionDigits(@Nullable String currency) {
    return currency == null ? null : ISO_4217_DIGITS.get(currency);
  }

  /** In cents. Null if the currency is not known, or the amount is finer than it allows. */
  public @Nullable BigInteger minorUnits() {
    Integer digits = fractionDigits(currency);
    return digits == null || amount.stripTrailingZeros().scale() > digits
        ? null
        : amount.movePointRight(digits).toBigIntegerExact();
  }

  @Override
  public String toString() {
    return Text.money(currency, amount);
  }
}
