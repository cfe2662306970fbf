package winnow.ledger;

import static java.util.stream.Collectors.toSet;

import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What follows when an entry is rejected or returned: the settings {@code retries} and {@code
 * hold_on}. Reasons are compared whole, in any case.
 *
 * @param after the wait before each retry, from when the failure before it was recorded
 * @param within how long after the first try a retry may still be sent
 */
public record RetryPolicy(
    Set<String> reasons, List<Duration> after, Duration within, Set<String> holdOn) {
  public static final Duration DEFAULT_WITHIN = Duration.ofDays(28);
  public static final RetryPolicy NONE =
      new RetryPolicy(Set.of(), List.of(), DEFAULT_WITHIN, Set.of());

  /** The codes with which a customer refuses one debit. Only a person may send that debt again. */
  public static final Set<String> REFUSED_BY_CUSTOMER = Set.of("R08", "R11", "MD06", "MS02");

  /** Nacha's and SEPA's return codes that mean that the account or the mandate is gone. */
  private static final Set<String> ACCOUNT_GONE =
      Set.of(
          "R02", "R03", "R04", "R05", "R07", "R10", "R14", "R15", "R16", "R20", "R29", "AC01",
          "AC04", "AC06", "AG01", "MD01", "MD07", "SL01");

  public RetryPolicy {
    reasons = reasons.stream().map(RetryPolicy::key).collect(toSet());
    holdOn = holdOn.stream().map(RetryPolicy::key).collect(toSet());
  }

  public boolean isOn() {
    return !after.isEmpty();
  }

  /** The first try and its retries. */
  public int mostTries() {
    return 1 + after.size();
  }

  public boolean retries(@Nullable String reason) {
    return reason != null && reasons.contains(key(reason));
  }

  /** Whether a rejection or a return for this reason puts the user on hold. */
  public boolean holdsOn(@Nullable String reason) {
    return reason != null && (ACCOUNT_GONE.contains(key(reason)) || holdOn.contains(key(reason)));
  }

  public static boolean isRefusedByCustomer(@Nullable String reason) {
    return reason != null && REFUSED_BY_CUSTOMER.contains(key(reason));
  }

  public static boolean isNachaCode(@Nullable String reason) {
    return reason != null && key(reason).matches("R\\d\\d");
  }

  private static String key(String reason) {
    return reason.strip().toUpperCase(Locale.ROOT);
  }
}
