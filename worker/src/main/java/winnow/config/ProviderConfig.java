package winnow.config;

import java.time.Duration;
import java.util.List;
import java.util.function.Supplier;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.calendar.Cron;
import winnow.entry.AmountUnit;
import winnow.http.Endpoint;
import winnow.http.Secrets;
import winnow.ledger.Binding;
import winnow.ledger.Policy;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.provider.Protocol;
import winnow.provider.RequestWriter;

/** The {@code provider} section. */
public final class ProviderConfig {
  private static final Duration LONGEST_TIMEOUT = Duration.ofHours(1);

  private final Section section;

  private final EndpointConfig endpoint;
  private final int concurrency;
  private final @Nullable String keyHeader;
  private final Policy.@Nullable Resending resending;
  private final ReplyConfig replies;

  ProviderConfig(Section section) {
    this.section =
        section.only(
            "url",
            "batch_size",
            "concurrency",
            "timeout",
            "give_up_after",
            "pause_after",
            "headers",
            "idempotency",
            "oauth2",
            "tls",
            "sign",
            "request",
            "reply",
            "lookup");
    this.replies = new ReplyConfig(section);
    this.endpoint = new EndpointConfig(section);
    this.concurrency = section.number("concurrency", 1, 1000, 4);
    Section idempotency = section.section("idempotency").only("header", "window");
    this.keyHeader =
        idempotency.optional("header", name -> Headers.of(name, "key").name(0)).orElse(null);
    this.resending = section.mentions("idempotency") ? resending(idempotency) : null;
  }

  private Policy.Resending resending(Section idempotency) {
    Duration window = idempotency.get("window", Section::duration);
    if (keyHeader == null && !(section.has("request") && section.raw("request").contains("$key"))) {
      throw idempotency.bad(
          "header",
          "is required unless provider.request uses $key. Without a key, a resend would charge twice");
    }
    // Without the URL's query, where a token may be rotated.
    String scope = section.textIfSet("url").replaceFirst("\\?.*", "") + " " + keyHeader;
    return new Policy.Resending(ByteString.encodeUtf8(scope).sha256().hex(), window);
  }

  Policy policy(
      BusinessCalendar calendar,
      List<Policy.Subscription> subscriptions,
      @Nullable Cron schedule,
      AmountUnit amountUnit,
      ReviewLimits review,
      Supplier<Binding> binding,
      RetryPolicy retries) {
    Duration timeout =
        section.optional("timeout", Section::duration).orElse(Duration.ofSeconds(30));
    if (timeout.compareTo(LONGEST_TIMEOUT) > 0) {
      throw section.bad("timeout", "is past the limit of 1h");
    }
    return new Policy(
        calendar,
        section.number("batch_size", 1, 10_000, 500),
        timeout,
        section.optional("give_up_after", Section::duration).orElse(Duration.ofHours(1)),
        section.number("pause_after", 0, 1_000_000, 5),
        resending,
        subscriptions,
        schedule,
        amountUnit,
        review,
        binding,
        retries);
  }

  /** Null if a variable in the URL's host is not set, as it need not be for every command. */
  @Nullable String origin() {
    HttpUrl url = HttpUrl.parse(section.textIfSet("url"));
    return url == null || url.host().contains("${") ? null : Endpoint.origin(url);
  }

  public int concurrency() {
    return concurrency;
  }

  /** The header that carries the idempotency key, if one does. */
  public @Nullable String keyHeader() {
    return keyHeader;
  }

  boolean hasOwnRequest() {
    return section.has("request");
  }

  public boolean requestMentions(String name) {
    return hasOwnRequest() && section.textIfSet("request").contains(name);
  }

  public Endpoint endpoint(Secrets secrets) {
    return keyHeader == null ? endpoint.read(secrets) : endpoint.read(secrets, keyHeader);
  }

  public Protocol protocol() {
    boolean keyInBody = resending != null && keyHeader == null;
    RequestWriter request =
        section
            .optional("request", text -> RequestWriter.of(text, keyInBody))
            .orElseGet(RequestWriter::byDefault);
    return replies.protocol(request);
  }
}
