package winnow.provider;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * The provider's promise to charge a repeated key once.
 *
 * @param header null if the request's body carries the key
 * @param window how long the provider remembers a key
 */
public record Idempotency(@Nullable String header, Duration window) {}
