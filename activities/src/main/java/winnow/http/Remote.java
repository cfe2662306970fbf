package winnow.http;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.InterruptedIOException;
import java.net.ConnectException;
import java.net.NoRouteToHostException;
import java.net.ProtocolException;
import java.net.UnknownHostException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import javax.net.ssl.SSLException;
import okhttp3.ConnectionSpec;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okhttp3.ResponseBody;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** What the provider and the source share: headers, OAuth2, mutual TLS and signing. */
public final class Remote {
  private final Endpoint endpoint;
  private final OkHttpClient http;
  private final @Nullable Tokens tokens;

  public Remote(Endpoint endpoint, Secrets secrets, Clock clock) {
    this.endpoint = endpoint;
    OkHttpClient.Builder builder =
        new OkHttpClient.Builder().followRedirects(false).addNetworkInterceptor(new NoDelay());
    if (endpoint.tls() != null) {
      builder.sslSocketFactory(endpoint.tls().sockets(), endpoint.tls().trust());
    } else if (endpoint.oauth2() == null && !HttpUrl.get(endpoint.url()).isHttps()) {
      builder.connectionSpecs(List.of(ConnectionSpec.CLEARTEXT)); // Spares loading the trust store.
    }
    tokens =
        endpoint.oauth2() == null
            ? null
            : new Tokens(endpoint.oauth2(), builder.build(), secrets, clock);
    Signer signer = endpoint.signer();
    if (signer != null) {
      // Here a request is as it will be sent, and one that follows a redirect is signed anew.
      builder.addNetworkInterceptor(
          chain -> chain.proceed(signer.sign(chain.request(), clock.instant(), secrets)));
    }
    http = builder.build();
    endpoint.headers().forEach(header -> secrets.addNamed(header.getFirst(), header.getSecond()));
  }

  public OkHttpClient.Builder client() {
    return http.newBuilder();
  }

  /** The headers of one request, with its token if there is one. */
  public final class Access {
    private final Headers headers;
    private final Tokens.@Nullable Token token;

    private Access(Headers headers, Tokens.@Nullable Token token) {
      this.headers = headers;
      this.token = token;
    }

    public Headers headers() {
      return headers;
    }

    /**
     * After a 401 the next request gets a new token. Returns whether that may help: the refused
     * token had been kept from before, so it may have been revoked since.
     */
    public boolean dropTokenIfRefused(int status) {
      if (status != 401 || tokens == null || token == null) {
        return false;
      }
      tokens.refused(token);
      return token.kept();
    }
  }

  /** For a request that is made now. It may fetch a token. */
  public Access access() throws NoTokenException {
    Headers.Builder headers = endpoint.headers().newBuilder();
    if (headers.get("Accept") == null) {
      headers.set("Accept", "application/json");
    }
    Tokens.Token token = tokens == null ? null : tokens.get();
    if (token != null) {
      headers.set("Authorization", "Bearer " + token.value());
    }
    return new Access(headers.build(), token);
  }

  /**
   * Makes a request that only reads, with this endpoint's headers. A 401 under a token that was
   * kept gets one new token and one more try, so this must never be used to charge.
   */
  public Response fetch(OkHttpClient client, Request.Builder request)
      throws IOException, NoTokenException {
    for (boolean first = true; ; first = false) {
      Access access = access();
      Response response = client.newCall(request.headers(access.headers()).build()).execute();
      if (!access.dropTokenIfRefused(response.code()) || !first) {
        return response;
      }
      response.close();
    }
  }

  /**
   * The body, or null if it is longer than {@code limit}. A reply is stored without its headers and
   * its request, so it is converted to UTF-8, and an echo of the request's signature is blanked.
   */
  public static @Nullable ByteString bodyInUtf8(Response response, int limit) throws IOException {
    ResponseBody body = response.body();
    if (body.contentLength() > limit || body.source().request(limit + 1L)) {
      return null;
    }
    MediaType type = body.contentType();
    return Signer.signaturesOf(response)
        .blank(
            type == null || UTF_8.equals(type.charset(UTF_8))
                ? body.source().readByteString()
                : ByteString.encodeUtf8(body.string()));
  }

  /** How long a response asks the client to wait, in seconds or as a date. Zero if it does not. */
  public static Duration retryAfter(Response response, Clock clock) {
    String value = Objects.toString(response.header("Retry-After"), "");
    if (value.matches("\\d{1,10}")) {
      return Duration.ofSeconds(Long.parseLong(value));
    }
    Instant date = response.headers().getInstant("Retry-After");
    return date == null ? Duration.ZERO : Duration.between(clock.instant(), date);
  }

  /** As jq sees them in {@code $headers}: by their names in lower case. */
  public static JsonNode asJson(Headers headers) {
    ObjectNode object = Json.MAPPER.createObjectNode();
    headers.toMultimap().forEach((name, values) -> object.put(name, String.join(", ", values)));
    return object;
  }

  /** Describes a failed request. A library's own message could quote a URL or a reply. */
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
