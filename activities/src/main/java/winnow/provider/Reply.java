package winnow.provider;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.http.Secrets;
import winnow.jq.Input;
import winnow.workflows.format.Json;

/**
 * The provider's reply. A body that declared another charset was converted to UTF-8.
 *
 * @param location the Location header of a 2xx reply, for {@code provider.lookup}
 */
public record Reply(int status, ByteString body, Duration retryAfter, @Nullable String location) {
  public static final int MOST_BYTES = 8 << 20;

  /** For its JSON, while the other calls in flight hold their replies too. */
  static final int MOST_HEAP_MIB = 64;

  public Reply(int status, ByteString body) {
    this(status, body, Duration.ZERO);
  }

  public Reply(int status, ByteString body, Duration retryAfter) {
    this(status, body, retryAfter, null);
  }

  public Reply at(@Nullable String header) {
    return new Reply(status, body, retryAfter, header);
  }

  /** What the expressions that read it see. {@code json} is its body. */
  Input asInput(JsonNode json) {
    return new Input(json, Json.MAPPER.createObjectNode().put("status", status));
  }

  Reply withoutSecrets(Secrets secrets) {
    return new Reply(
        status, secrets.blank(body), retryAfter, location == null ? null : secrets.blank(location));
  }
}
