package winnow.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.NullNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.http.Remote;
import winnow.http.Secrets;
import winnow.jq.Documents;
import winnow.jq.Expression;

/** The service that says who is due. Only a well-formed empty list is an empty list. */
public final class Source {
  /** Without either, the body is the list, and is streamed whatever its length. */
  public record Paging(@Nullable Expression entries, @Nullable Expression next) {
    public static final Paging NONE = new Paging(null, null);
  }

  private static final int MOST_PAGE_BYTES = 32 << 20;
  private static final int MOST_PAGE_HEAP_MIB = 120;
  private static final int MOST_PAGES = 100_000;

  /** Held while a page is in memory. Several lists can be fetched at once after a weekend. */
  private final Lock onePage = new ReentrantLock(true);

  private final String url;
  private final HttpUrl origin;
  private final Remote remote;
  private final OkHttpClient http;
  private final Paging paging;
  private final Secrets secrets;

  public Source(Endpoint endpoint, Paging paging, Secrets secrets, Clock clock) {
    this.url = endpoint.url();
    this.origin = HttpUrl.get(url);
    this.remote = new Remote(endpoint, secrets, clock);
    this.paging = paging;
    this.secrets = secrets;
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

  public Feed due(LocalDate date) {
    return element -> {
      Set<ByteString> seen = new HashSet<>();
      HttpUrl page = HttpUrl.get(url.replace("{date}", date.toString()));
      while (page != null) {
        if (!seen.add(ByteString.encodeUtf8(page.toString()).sha256())) {
          throw failure("has pages that lead in a circle");
        }
        if (seen.size() > MOST_PAGES) {
          throw new RefusedListException("the source is past the limit of 100,000 pages");
        }
        page = read(page, element);
      }
    };
  }

  /** Returns the next page, if there is one. */
  private @Nullable HttpUrl read(HttpUrl page, Consumer<JsonNode> element) {
    try (Response response = remote.fetch(http, new Request.Builder().url(page))) {
      if (response.code() != 200) {
        throw failure("answered HTTP " + response.code());
      }
      if (!paging.equals(Paging.NONE)) {
        return readPage(response, element);
      }
      try (JsonParser parser = Documents.STRICT.createParser(response.body().byteStream())) {
        if (parser.nextToken() != JsonToken.START_ARRAY) {
          throw failure(
              "did not answer with a JSON list. If the list is inside an object, set source.entries");
        }
        ListStream.read(parser, element);
        Documents.expectEnd(parser);
        return null;
      }
    } catch (JsonProcessingException | CharConversionException e) {
      throw failure("answered with a body that " + Documents.problem(e));
    } catch (IOException e) {
      throw failure("gave no whole answer: " + Remote.problem(e));
    } catch (NoTokenException e) {
      throw failure("cannot be asked: source." + e.getMessage());
    } catch (Expression.FailedException e) {
      throw failure(
          "sent a page that " + e.key() + " cannot read; `winnow check` shows why",
          secrets.blank(String.valueOf(e.getMessage())));
    }
  }

  private @Nullable HttpUrl readPage(Response response, Consumer<JsonNode> element)
      throws IOException, Expression.FailedException {
    onePage.lock();
    try {
      ByteString body = Remote.body(response, MOST_PAGE_BYTES);
      if (body == null) {
        throw new RefusedListException("a page of the source is past the limit of 32 MiB");
      }
      return Documents.<Optional<HttpUrl>>read(
              body,
              MOST_PAGE_HEAP_MIB,
              page -> {
                if (!page.isContainerNode() || (paging.entries() == null && !page.isArray())) {
                  throw failure("sent a page that holds no list");
                }
                if (paging.entries() == null) {
                  page.forEach(element);
                } else {
                  entries(paging.entries(), page, element);
                }
                return next(page, response.request().url());
              })
          .orElse(null);
    } finally {
      onePage.unlock();
    }
  }

  private static void entries(Expression entries, JsonNode page, Consumer<JsonNode> element)
      throws Expression.FailedException {
    Set<JsonNodeType> kinds = EnumSet.noneOf(JsonNodeType.class);
    entries.run(
        page,
        Map.of(),
        entry -> {
          kinds.add(entry.getNodeType());
          element.accept(entry);
        });
    // These would be invalid entries, and a day that collected nothing would look complete.
    if (kinds.equals(Set.of(JsonNodeType.ARRAY)) || kinds.equals(Set.of(JsonNodeType.NULL))) {
      throw entries.failure(
          "it must give the entries one by one, as .data[] does, and gave only lists or nulls");
    }
  }

  private Optional<HttpUrl> next(JsonNode page, HttpUrl current) throws Expression.FailedException {
    JsonNode next = paging.next() == null ? NullNode.instance : paging.next().one(page, Map.of());
    if (next.isNull() || next.isMissingNode()) {
      return Optional.empty();
    }
    HttpUrl resolved =
        next.isTextual() && !next.asText().isBlank() ? current.resolve(next.asText()) : null;
    if (resolved == null || !isSameOrigin(resolved)) {
      throw failure(
          "sent a page for which source.next is neither null nor a URL on the same origin");
    }
    return Optional.of(resolved);
  }

  private boolean isSameOrigin(HttpUrl other) {
    return Endpoint.origin(other).equals(Endpoint.origin(origin));
  }

  private SourceException failure(String what) {
    return failure(what, null);
  }

  private SourceException failure(String what, @Nullable String detail) {
    return new SourceException(
        "The source at " + Endpoint.origin(origin) + " " + what + ".", detail);
  }
}
