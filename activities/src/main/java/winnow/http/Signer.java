package winnow.http;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.NullNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.security.PrivateKey;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import okhttp3.HttpUrl;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.Buffer;
import org.jspecify.annotations.Nullable;
import winnow.jq.Expression;
import winnow.jq.Input;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/** Adds the headers of {@code sign.headers} to a request, just before it is sent. */
public final class Signer {
  /** Java's RFC_1123_DATE_TIME writes the day with one digit, which HTTP does not allow. */
  private static final DateTimeFormatter HTTP_DATE =
      DateTimeFormatter.ofPattern("EEE, dd MMM yyyy HH:mm:ss 'GMT'", Locale.US)
          .withZone(ZoneOffset.UTC);

  /** These would change the body that arrives, or how the request is sent. */
  private static final List<String> FRAMING =
      List.of("Content-Length", "Content-Encoding", "Transfer-Encoding", "Connection", "Host");

  /** The request was not signed, and none of it was sent. The message is fit for history. */
  public static final class FailedException extends RuntimeException {
    private final String detail;

    private FailedException(String key, String detail) {
      super(key + " failed; `winnow check` signs a sample and shows why");
      this.detail = detail;
    }

    /** May quote the request, so it is only for a person who asks. */
    public String detail() {
      return detail;
    }
  }

  private final Expression headers;
  private final @Nullable String secret;
  private final @Nullable PrivateKey key;
  private final List<String> reserved;

  /** {@code reserved} are headers that Winnow sets itself, such as the idempotency key's. */
  public Signer(
      Expression headers,
      @Nullable String secret,
      @Nullable PrivateKey key,
      List<String> reserved) {
    this.headers = headers;
    this.secret = secret;
    this.key = key;
    this.reserved = Stream.concat(FRAMING.stream(), reserved.stream()).toList();
  }

  /** Throws {@link IllegalArgumentException}, saying why, if the text is not jq. */
  public static Expression compile(String key, String text) {
    return Expression.compile(
        key,
        text,
        SigningFunctions.NAMES,
        "method",
        "url",
        "path",
        "body",
        "now",
        "http_date",
        "nonce");
  }

  /** {@code secrets} are blanked in a failure's detail. */
  public Request sign(Request request, Instant now, Secrets secrets) throws IOException {
    // A signature is good for one request, and would make the process's secrets grow for ever.
    Secrets signatures = new Secrets();
    Request.Builder signed = request.newBuilder().tag(Secrets.class, signatures);
    try {
      JsonNode given =
          headers
              .with(new SigningFunctions(secret, key, signatures).byName())
              .one(new Input(NullNode.instance, variables(request, now)));
      if (!given.isObject()) {
        throw headers.failure("it must give an object of headers");
      }
      for (Map.Entry<String, JsonNode> header : given.properties()) {
        if (!header.getValue().isNull()) {
          set(signed, header.getKey(), header.getValue());
        }
      }
    } catch (Expression.FailedException e) {
      throw new FailedException(
          e.key(), secrets.blank(signatures.blank(String.valueOf(e.getMessage()))));
    }
    return signed.build();
  }

  private void set(Request.Builder request, String name, JsonNode value)
      throws Expression.FailedException {
    if (reserved.stream().anyMatch(name::equalsIgnoreCase)) {
      throw headers.failure("it may not give " + name + ", which Winnow sets itself");
    }
    String unfit =
        "the header "
            + Text.line(name, 60)
            + " needs a plain name, and one line of ASCII as its value";
    if (value.isContainerNode()) {
      throw headers.failure(unfit);
    }
    try {
      request.header(name, value.asText());
    } catch (IllegalArgumentException e) {
      throw headers.failure(unfit);
    }
  }

  private static ObjectNode variables(Request request, Instant now) throws IOException {
    HttpUrl url = request.url().newBuilder().fragment(null).build();
    Buffer body = new Buffer();
    RequestBody content = request.body();
    if (content != null) {
      content.writeTo(body);
    }
    return Json.MAPPER
        .createObjectNode()
        .put("method", request.method())
        .put("url", url.toString())
        .put(
            "path",
            url.encodedPath() + (url.encodedQuery() == null ? "" : "?" + url.encodedQuery()))
        .put("body", body.readUtf8())
        .put("now", now.getEpochSecond())
        .put("http_date", HTTP_DATE.format(now))
        .put("nonce", UUID.randomUUID().toString());
  }

  /** The signatures of the request that got this response, which may echo them. */
  public static Secrets signaturesOf(Response response) {
    Response network = response.networkResponse();
    Secrets signatures = network == null ? null : network.request().tag(Secrets.class);
    return signatures == null ? new Secrets() : signatures;
  }
}
