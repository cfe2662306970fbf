package winnow.provider;

import java.time.Duration;
import okio.ByteString;

/** The provider's reply. A body that declared another charset was converted to UTF-8. */
public record Reply(int status, ByteString body, Duration retryAfter) {
  public static final int MOST_BYTES = 8 << 20;

  /** For its JSON, while the other calls in flight hold their replies too. */
  static final int MOST_HEAP_MIB = 64;

  public Reply(int status, ByteString body) {
    this(status, body, Duration.ZERO);
  }
}
