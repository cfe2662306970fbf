package winnow.config;

import java.time.Clock;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.http.Secrets;
import winnow.jq.Expression;
import winnow.source.Source;

/** A section that describes a list to fetch: an endpoint, with {@code entries} and {@code next}. */
record SourceConfig(Source.Kind kind, EndpointConfig endpoint) {
  /** Empty if the section is not set. Reads the secrets, and tells {@code secrets} of them. */
  Optional<Source> read(Secrets secrets, Clock clock) {
    if (endpoint.section().keys().isEmpty()) {
      return Optional.empty();
    }
    Source.Paging paging = new Source.Paging(expression("entries"), expression("next"));
    return Optional.of(new Source(kind, endpoint.read(secrets), paging, secrets, clock));
  }

  private @Nullable Expression expression(String key) {
    return endpoint.section().optional(key, text -> kind.compile(key, text)).orElse(null);
  }
}
