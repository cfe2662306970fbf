package winnow.events;

import java.time.Clock;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Where events go. It may hold secrets, so its {@code toString} says only what is safe to log. */
public sealed interface Target extends AutoCloseable permits WebhookTarget, KafkaTarget {
  /**
   * Why a delivery failed.
   *
   * @param status the target's HTTP status, or 0 if it gave none
   * @param askedWait its Retry-After, or zero
   */
  record Failure(String problem, int status, Duration askedWait) {
    Failure(String problem) {
      this(problem, 0, Duration.ZERO);
    }
  }

  /** What the outbox knows it by. */
  String id();

  /** Returns null if the target took the event. It ends well within the delivery's lease. */
  @Nullable Failure deliver(Deliveries.Delivery delivery, Clock clock);

  @Override
  default void close() {}
}
