package winnow.config;

import com.google.common.collect.ObjectArrays;
import java.time.Clock;
import org.jspecify.annotations.Nullable;
import winnow.http.Secrets;
import winnow.jq.Expression;
import winnow.source.HttpSource;
import winnow.source.Source;

/** The keys of a list that is fetched over HTTP, which the source and the statements share. */
record FeedConfig(Source.Kind kind, EndpointConfig endpoint) {
  /** {@code others} are the keys that this section has besides. */
  static FeedConfig of(Source.Kind kind, Section section, String... others) {
    String[] shared = {"url", "headers", "oauth2", "tls", "sign", "entries", "next"};
    return new FeedConfig(
        kind, new EndpointConfig(section.only(ObjectArrays.concat(shared, others, String.class))));
  }

  /** Reads the secrets, and tells {@code secrets} of them. */
  Source read(Secrets secrets, Clock clock) {
    boolean confirm = endpoint.section().flag("confirm", true);
    HttpSource.Paging paging = new HttpSource.Paging(expression("entries"), expression("next"));
    return new HttpSource(kind, endpoint.read(secrets), paging, confirm, secrets, clock);
  }

  private @Nullable Expression expression(String key) {
    return endpoint.section().optional(key, text -> kind.compile(key, text)).orElse(null);
  }
}
