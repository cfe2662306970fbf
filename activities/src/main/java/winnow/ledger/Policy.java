package winnow.ledger;

import java.time.Duration;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.Cron;
import winnow.entry.AmountUnit;

/**
 * The settings that the ledger's rules depend on. None is a secret, so every command has them.
 *
 * @param pauseAfter how many bad calls in a row pull the brake; 0 for never
 * @param resending null unless the provider is declared idempotent
 * @param binding found when it is first needed, since it takes reading the Temporal profile
 */
public record Policy(
    BusinessCalendar calendar,
    int batchSize,
    Duration timeout,
    Duration giveUpAfter,
    int pauseAfter,
    @Nullable Resending resending,
    List<Subscription> subscriptions,
    @Nullable Cron schedule,
    AmountUnit amountUnit,
    ReviewLimits review,
    Supplier<Binding> binding,
    RetryPolicy retries) {

  /**
   * When a doubt may be sent again.
   *
   * @param scope names the provider and how the key reaches it: a key means nothing anywhere else
   */
  public record Resending(String scope, Duration window) {}

  /** The events that one {@code notify} target takes. {@code target} is a digest of its URL. */
  public record Subscription(String target, Set<EventType> types) {}
}
