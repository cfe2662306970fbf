package winnow.ledger;

import java.time.Duration;
import java.util.Collections;
import java.util.List;

/** A wait that doubles with each failure, up to a limit. */
public record Backoff(Duration first, Duration longest) {
  /** {@code earlierFailures} is 0 for the first wait. */
  public Duration after(int earlierFailures) {
    return Collections.min(
        List.of(first.multipliedBy(1L << Math.min(earlierFailures, 20)), longest));
  }
}
