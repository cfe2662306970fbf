package winnow.source;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeType;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.ByteStreams;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.StandardOpenOption;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import okhttp3.HttpUrl;
import okhttp3.Response;
import okio.BufferedSource;
import okio.ByteString;
import okio.Okio;
import winnow.entry.RefusedListException;
import winnow.http.Remote;
import winnow.jq.Documents;
import winnow.jq.Expression;
import winnow.jq.Input;
import winnow.jq.TimeLimit;
import winnow.workflows.format.Json;

/** Reads one answer of a source: its entries, and where the next page is. */
final class Page {
  private static final int MOST_BYTES = 32 << 20;
  private static final int MOST_HEAP_MIB = 120;
  private static final int LARGE_BYTES = 1 << 20;

  /** Held while a large page is in memory. Several lists can be fetched at once after a weekend. */
  private static final Lock ONE_LARGE_PAGE = new ReentrantLock(true);

  private final HttpSource source;
  private final LocalDate date;
  private final Response response;
  private final TimeLimit limit = new TimeLimit();
  private Optional<String> fieldLikeNext = Optional.empty();
  private Optional<String> promiseOfMore = Optional.empty();

  Page(HttpSource source, LocalDate date, Response response) {
    this.source = source;
    this.date = date;
    this.response = response;
  }

  /** Returns the next page, if there is one. */
  Optional<HttpUrl> read(Consumer<JsonNode> element)
      throws IOException, Expression.FailedException {
    BufferedSource body = response.body().source();
    if (source.paging.equals(HttpSource.Paging.NONE)) {
      stream(body, element);
      return linked();
    }
    return body.request(LARGE_BYTES) ? readLarge(body, element) : readWhole(body, element);
  }

  Optional<String> fieldLikeNext() {
    return fieldLikeNext;
  }

  Optional<String> promiseOfMore() {
    return promiseOfMore;
  }

  private void stream(BufferedSource body, Consumer<JsonNode> element) throws IOException {
    InputStream json = Okio.buffer(new OversizeFilter(body)).inputStream();
    try (JsonParser parser = Documents.STRICT.createParser(json)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw source.failure(
            "did not answer with a JSON list. If the list is inside an object, set %s.entries"
                .formatted(source.kind.section));
      }
      ListStream.read(parser, element);
      Documents.expectEnd(parser);
    }
  }

  /** It arrives in a file first, so that a slow source does not keep the other fetches waiting. */
  private Optional<HttpUrl> readLarge(BufferedSource body, Consumer<JsonNode> element)
      throws IOException, Expression.FailedException {
    try (FileChannel file =
        FileChannel.open(
            Files.createTempFile("winnow-page", null),
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE)) {
      InputStream limited = ByteStreams.limit(body.inputStream(), MOST_BYTES + 1L);
      if (limited.transferTo(Channels.newOutputStream(file)) > MOST_BYTES) {
        throw new RefusedListException("a page of the source is past the limit of 32 MiB");
      }
      ONE_LARGE_PAGE.lock();
      try {
        return readWhole(
            Okio.buffer(Okio.source(Channels.newInputStream(file.position(0)))), element);
      } finally {
        ONE_LARGE_PAGE.unlock();
      }
    }
  }

  private Optional<HttpUrl> readWhole(BufferedSource body, Consumer<JsonNode> element)
      throws IOException, Expression.FailedException {
    ByteString json = Okio.buffer(new OversizeFilter(body)).readByteString();
    Expression entries = source.paging.entries();
    Expression next = source.paging.next();
    return Documents.read(
        json,
        MOST_HEAP_MIB,
        page -> {
          if (!page.isContainerNode() || (entries == null && !page.isArray())) {
            throw source.failure("sent a page that holds no list");
          }
          if (entries == null) {
            page.forEach(element);
          } else {
            readEntries(entries, page, element);
          }
          fieldLikeNext = NextPageFields.likely(page);
          promiseOfMore = NextPageFields.certain(page);
          return next == null ? linked() : computed(next, page);
        });
  }

  private void readEntries(Expression entries, JsonNode page, Consumer<JsonNode> element)
      throws Expression.FailedException {
    Set<JsonNodeType> kinds = EnumSet.noneOf(JsonNodeType.class);
    entries.run(
        input(page),
        entry -> {
          kinds.add(entry.getNodeType());
          element.accept(entry);
        });
    // Each would only be an invalid entry, which would hide that the expression is wrong.
    if (kinds.equals(Set.of(JsonNodeType.ARRAY)) || kinds.equals(Set.of(JsonNodeType.NULL))) {
      throw entries.failure(
          "it must give the entries one by one, as .data[] does, and gave only lists or nulls");
    }
  }

  private Input input(JsonNode page) {
    ObjectNode variables = Json.MAPPER.createObjectNode();
    variables.put(source.kind.dateName, date.toString());
    variables.put("url", response.request().url().toString());
    variables.set("headers", Remote.asJson(response.headers()));
    return new Input(page, variables, limit);
  }

  private Optional<HttpUrl> linked() {
    String problem =
        "has a Link header whose next page is not a URL on the same origin. Set %s.next to say where it is"
            .formatted(source.kind.section);
    return LinkHeader.next(response.headers("Link")).map(target -> resolved(target, problem));
  }

  private Optional<HttpUrl> computed(Expression next, JsonNode page)
      throws Expression.FailedException {
    JsonNode target = next.one(input(page));
    if (target.isNull() || target.isMissingNode()) {
      return Optional.empty();
    }
    String problem =
        "sent a page for which %s.next is neither null nor a URL on the same origin"
            .formatted(source.kind.section);
    return Optional.of(resolved(target.isTextual() ? target.asText() : "", problem));
  }

  private HttpUrl resolved(String target, String problem) {
    HttpUrl url = target.isBlank() ? null : response.request().url().resolve(target);
    if (url == null || !source.isSameOrigin(url)) {
      throw source.failure(problem);
    }
    return url;
  }
}
