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

/**
 * A service that gives a list for a date. An empty or broken answer is a failure, and never counts
 * as an empty list.
 */
public final class Source {
  /** What a source is for, which gives its section in the configuration and its date's name. */
  public enum Kind {
    DUE("source", "date", "The source"),
    STATEMENTS("statements", "since", "The source of statements");

    final String section;
    final String dateName;
    final String title;

    Kind(String section, String dateName, String title) {
      this.section = section;
      this.dateName = dateName;
      this.title = title;
    }

    /** Compiles one of the expressions of {@link Paging}, with the variables that it may use. */
    public Expression compile(String key, String text) {
      return Expression.compile(section + "." + key, text, dateName, "url", "headers");
    }
  }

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
  private boolean confirm = true;

  public Source(Kind kind, Endpoint endpoint, Paging paging, Secrets secrets, Clock clock) {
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
            .readTimeout(Duration.ofMinutes(2))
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

  /** For {@code source.confirm: false}. */
  public Source withoutConfirming() {
    confirm = false;
    return this;
  }

  /** Whether it is asked again for a debt's due date before that debt is sent again. */
  public boolean confirmsDebts() {
    return confirm && url.contains("{date}");
  }

  /** The list for a date. Nothing is requested until it is read. */
  public Fetch due(LocalDate date) {
    return new Fetch(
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
