package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import winnow.entry.Money;
import winnow.ledger.ReviewLimits;
import winnow.workflows.format.Text;

/** The {@code review} section. */
final class ReviewConfig {
  static ReviewLimits read(Section section, boolean undatedSource) {
    section.only("growth", "entry_over", "day_over", "day_entries_over", "hand_started");
    return new ReviewLimits(
        section.optional("growth", ReviewConfig::growth).orElse(ReviewLimits.DEFAULT.growth()),
        byCurrency(section.section("entry_over")),
        byCurrency(section.section("day_over")),
        section.number("day_entries_over", 1, 999_999_999, 0),
        section.flag("hand_started", false),
        undatedSource);
  }

  private static BigDecimal growth(String text) {
    checkArgument(
        text.matches("0|[1-9]\\d{0,5}(\\.\\d{1,3})?"),
        "it must be 0 for no limit, or a number from 1 up, such as 3 or 1.5");
    return new BigDecimal(text);
  }

  private static Map<String, BigDecimal> byCurrency(Section limits) {
    Map<String, BigDecimal> found = new TreeMap<>();
    for (String key : limits.keys()) {
      String currency = key.toUpperCase(Locale.ROOT);
      if (Money.fractionDigits(currency) == null) {
        throw limits.bad(Text.line(key, 60), "is not an ISO 4217 currency, such as EUR");
      }
      found.put(currency, limits.get(key, ReviewConfig::amount));
    }
    return found;
  }

  private static BigDecimal amount(String text) {
    checkArgument(
        text.matches("\\d{1,20}(\\.\\d{1,4})?"),
        "it must be an amount in major units, with no separators, such as 5000 or 5000.50");
    return new BigDecimal(text);
  }

  private ReviewConfig() {}
}
