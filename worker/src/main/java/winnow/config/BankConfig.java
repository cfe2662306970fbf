package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import winnow.ledger.RetryPolicy;

/** The settings for what follows a failed debit: {@code retries} and {@code hold_on}. */
final class BankConfig {
  private static final int MOST_RETRIES = 20;

  static RetryPolicy retries(Section root) {
    Set<String> holdOn = Set.copyOf(root.list("hold_on", BankConfig::reason));
    Section retries = root.section("retries").only("reasons", "after", "within");
    if (retries.keys().isEmpty()) {
      return new RetryPolicy(Set.of(), List.of(), RetryPolicy.DEFAULT_WITHIN, holdOn);
    }
    List<String> reasons = retries.list("reasons", BankConfig::retriedReason);
    List<Duration> after = retries.list("after", Section::duration);
    Duration within =
        retries.optional("within", Section::duration).orElse(RetryPolicy.DEFAULT_WITHIN);
    if (reasons.isEmpty()) {
      throw retries.bad(
          "reasons", "is required: the reasons and return codes to retry, as in [AM04, R01]");
    }
    if (after.isEmpty() || after.size() > MOST_RETRIES) {
      throw retries.bad(
          "after", "must list from 1 to 20 waits, one for each retry, as in [3d, 7d]");
    }
    return new RetryPolicy(Set.copyOf(reasons), after, within, holdOn);
  }

  private static String retriedReason(String text) {
    checkArgument(
        !RetryPolicy.REFUSED_BY_CUSTOMER.contains(text.strip().toUpperCase(Locale.ROOT)),
        "that code means that the customer refused the debit, so only a person may send it again. Remove it from the list");
    return reason(text);
  }

  private static String reason(String text) {
    checkArgument(!text.isBlank(), "it must be a whole reason or return code");
    return text;
  }

  private BankConfig() {}
}
