package winnow.source;

import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import org.jspecify.annotations.Nullable;
import winnow.http.Endpoint;
import winnow.http.Remote;
import winnow.http.Secrets;
import winnow.jq.Expression;

/** A service that gives a list as JSON, page by page. */
public final class HttpSource implements Source {
  /**
   * Without either, the body is the list, and is streamed whatever its length. Without {@code
   * next}, the Link header names the next page.
   */
  public record Paging(@Nullable Expression entries, @Nullable Expression next) {
    public static final Paging NONE = new Paging(null, null);
  }

  final Kind kind;
  final Remote remote;
  final OkHttpClient http;
  final Paging paging;
  final Secrets secrets;
  final Clock clock;
  private final String url;
  private final String origin;
  private final boolean confirm;

  /** {@code confirm} is {@code source.confirm}. */
  public HttpSource(
      Kind kind, Endpoint endpoint, Paging paging, boolean confirm, Secrets secrets, Clock clock) {
    this.confirm = confirm;
    this.kind = kind;
    this.url = endpoint.url();
    this.origin = Endpoint.origin(HttpUrl.get(url));
    this.remote = new Remote(endpoint, secrets, clock);
    this.paging = paging;
    this.secrets = secrets;
    this.clock = clock;
    this.http =
        remote
            .client()
            .readTimeout(LONGEST_SILENCE)
            .callTimeout(Duration.ofMinutes(30))
            .followRedirects(true)
            .addNetworkInterceptor(
                chain -> {
                  if (!isSameOrigin(chain.request().url())) {
                    throw failure("redirects to another origin, where its credentials must not go");
                  }
                  return chain.proceed(chain.request());
                })
            .build();
  }

  @Override
  public boolean confirmsDebts() {
    return confirm && url.contains("{date}");
  }

  @Override
  public Fetch due(LocalDate date) {
    return new HttpFetch(
        this, date, HttpUrl.get(url.replace("{" + kind.dateName + "}", date.toString())));
  }

  boolean isSameOrigin(HttpUrl other) {
    return Endpoint.origin(other).equals(origin);
  }

  SourceException failure(String what) {
    return failure(what, null);
  }

  SourceException failure(String what, @Nullable String detail) {
    return new SourceException(kind.title + " at " + origin + " " + what + ".", detail);
  }
}
