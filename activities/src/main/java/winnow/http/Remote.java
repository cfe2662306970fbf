package winnow.http;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.time.Clock;
import java.util.List;
import javax.net.ssl.SSLException;
import okhttp3.ConnectionSpec;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Text;

/** What the provider and the source share: headers, OAuth2 and mutual TLS. */
public final class Remote {
  private final Endpoint endpoint;
  private final OkHttpClient http;
  private final @Nullable Tokens tokens;

  public Remote(Endpoint endpoint, Secrets secrets, Clock clock) {
    this.endpoint = endpoint;
    OkHttpClient.Builder builder = new OkHttpClient.Builder().followRedirects(false);
    if (endpoint.tls() != null) {
      builder.sslSocketFactory(endpoint.tls().sockets(), endpoint.tls().trust());
    } else if (endpoint.oauth2() == null && !HttpUrl.get(endpoint.url()).isHttps()) {
      builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)); // Spares loading the trust store.
    }
    http = builder.build();
    tokens = endpoint.oauth2() == null ? null : new Tokens(endpoint.oauth2(), http, secrets, clock);
    endpoint.headers().forEach(header -> secrets.addNamed(header.getFirst(), header.getSecond()));
  }

  public OkHttpClient.Builder client() {
    return http.newBuilder();
  }

  /** The headers of a request made now. It may fetch a token. */
  public Headers headers() throws NoTokenException {
    Headers.Builder headers = endpoint.headers().newBuilder();
    if (headers.get("Accept") == null) {
      headers.set("Accept", "application/json");
    }
    if (tokens != null) {
      headers.set("Authorization", "Bearer " + tokens.get());
    }
    return headers.build();
  }

  /** After a 401 the next request gets a new token. */
  public void answered(int status) {
    if (status == 401 && tokens != null) {
      tokens.forget();
    }
  }

  /** The body, or null if it is longer than {@code limit}. */
  public static @Nullable ByteString body(Response response, int limit) throws IOException {
    ResponseBody body = response.body();
    return body.contentLength() > limit || body.source().request(limit + 1L)
        ? null
        : body.source().readByteString();
  }

  /** In Winnow's own words: a library's message may quote a URL, or what the other side sent. */
  public static String problem(Exception e) {
    if (e instanceof UnknownHostException) {
      return "its host is not known";
    } else if (e instanceof ConnectException || e instanceof NoRouteToHostException) {
      return "nothing accepts connections there";
    } else if (e instanceof InterruptedIOException) {
      return "it timed out";
    } else if (e instanceof SSLException) {
      return "TLS failed (" + Text.line(String.valueOf(e.getMessage()), 160) + ")";
    }
    return e instanceof ProtocolException
        ? "its answer was broken or cut short"
        : "the connection was dropped";
  }
}
