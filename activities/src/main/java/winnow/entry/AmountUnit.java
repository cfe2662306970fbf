package winnow.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.LowercaseEnum;
import winnow.workflows.format.Text;

/** The unit in which entries give their amounts, and the one rule that reads them. */
public enum AmountUnit implements LowercaseEnum {
  /** 19.99 is 19.99 euros. */
  MAJOR,
  /** 1999 is 19.99 euros. */
  MINOR;

  /** An amount fits DECIMAL(38, 18), the widest decimal of Hive and Athena. */
  public static final int MOST_WHOLE_DIGITS = 20;

  public static final int MOST_FRACTION_DIGITS = 18;
  private static final int LONGEST_CURRENCY = 40;
  private static final Pattern NUMBER =
      Pattern.compile("[+-]?(\\d{1,99}(\\.\\d{0,99})?|\\.\\d{1,99})([eE][+-]?\\d{1,4})?");

  /** An entry's amount, and why it makes the entry invalid if it does. */
  public record Result(EntryAmount amount, @Nullable String problem) {}

  /** Reads the fields {@code amount} and {@code currency}. No problem quotes their values. */
  public Result read(JsonNode entry) {
    JsonNode field = entry.path("amount");
    if (field.isMissingNode()) {
      return new Result(EntryAmount.Missing.ABSENT, null);
    }
    if (field.isContainerNode()) {
      return new Result(EntryAmount.Missing.UNREADABLE, null);
    }
    if (field.isNull()) {
      return unreadable("the amount is null");
    }
    if (!field.isNumber() && !NUMBER.matcher(field.asText().strip()).matches()) {
      return unreadable("the amount is not a number such as 19.90");
    }
    BigDecimal given =
        field.isNumber() ? field.decimalValue() : new BigDecimal(field.asText().strip());
    // The exponent is checked first, since arithmetic on 1e999999999 would take gigabytes.
    if ((long) given.precision() - given.scale() > MOST_WHOLE_DIGITS
        || given.stripTrailingZeros().scale() > MOST_FRACTION_DIGITS - (this == MINOR ? 4 : 0)) {
      return unreadable("the amount has too many digits");
    }
    return checked(given, currencyOf(entry));
  }

  /** False if the entry was stored under the other unit, and this one gives it another amount. */
  public boolean agreesWith(Entry stored) {
    return !(stored.amount() instanceof Money)
        || Entry.moneyKey(read(stored.asObject()).amount(), stored.fields())
            .equals(stored.moneyKey());
  }

  private Result checked(BigDecimal given, @Nullable String currency) {
    Integer digits = Money.fractionDigits(currency);
    BigDecimal major = this == MINOR && digits != null ? given.movePointLeft(digits) : given;
    int needed = major.stripTrailingZeros().scale();
    int shown = digits != null ? digits : Math.min(major.scale(), MOST_FRACTION_DIGITS);
    Money money = new Money(major.setScale(Math.max(0, Math.max(needed, shown))), currency);
    if (major.signum() <= 0) {
      return new Result(money, "the amount is not above zero");
    }
    if (digits != null && needed > digits) {
      return new Result(
          money,
          this == MINOR
              ? "the amount is not a whole number, and amount_unit is minor"
              : "the amount has more than the " + digits + " decimals of " + currency);
    }
    return new Result(money, null);
  }

  private static @Nullable String currencyOf(JsonNode entry) {
    JsonNode field = entry.path("currency");
    String text = field.isContainerNode() ? field.toString() : field.asText("").strip();
    String upper = Text.line(text.toUpperCase(Locale.ROOT), LONGEST_CURRENCY);
    // Sums go to Temporal by their currency, and a shifted column can put an account number here.
    return text.isEmpty()
        ? null
        : upper.length() <= 3 ? upper : AccountData.blank(upper, List.of());
  }

  private static Result unreadable(String problem) {
    return new Result(EntryAmount.Missing.UNREADABLE, problem);
  }
}
