package winnow.source;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.CharConversionException;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import okhttp3.Call;
import okhttp3.HttpUrl;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.entry.RefusedListException;
import winnow.http.NoTokenException;
import winnow.http.Remote;
import winnow.http.Signer;
import winnow.jq.Documents;
import winnow.jq.Expression;

/** One reading of a list over HTTP, from its first page to its last. */
final class HttpFetch implements Fetch {
  private static final int MOST_PAGES = 100_000;
  private static final Duration LONGEST = Duration.ofHours(12);
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(1);

  private final HttpSource source;
  private final LocalDate date;
  private final HttpUrl firstPage;
  private final OkHttpClient http;
  private final CountDownLatch stopped = new CountDownLatch(1);
  private volatile @Nullable Call call;
  private Duration longestWait = Duration.ofHours(1);
  private Optional<String> unfollowedField = Optional.empty();
  private Optional<String> promisedPage = Optional.empty();
  private boolean hasEntries;

  HttpFetch(HttpSource source, LocalDate date, HttpUrl firstPage) {
    this.source = source;
    this.date = date;
    this.firstPage = firstPage;
    this.http =
        source
            .http
            .newBuilder()
            .addInterceptor(
                chain -> {
                  call = chain.call();
                  requireRunning();
                  return chain.proceed(chain.request());
                })
            .build();
  }

  @Override
  public Fetch waitingAtMost(Duration wait) {
    longestWait = wait;
    return this;
  }

  @Override
  public void stop() {
    stopped.countDown();
    Call running = call;
    if (running != null) {
      running.cancel();
    }
  }

  @Override
  public Optional<String> whyIncomplete() {
    return promisedPage.map(
        field ->
            "The source's last page has %s, so it has more pages, and their entries are missing. %s."
                .formatted(field, howToPage()));
  }

  private String howToPage() {
    return "Set %s.next to lead to the next page, or to \"null\" if there is only one"
        .formatted(source.kind.section);
  }

  @Override
  public Optional<String> unfollowedField() {
    return unfollowedField;
  }

  @Override
  public void forEach(Consumer<JsonNode> element) {
    Instant deadline = source.clock.instant().plus(LONGEST);
    Set<ByteString> seen = new HashSet<>();
    HttpUrl url = firstPage;
    while (url != null) {
      if (!seen.add(ByteString.encodeUtf8(url.toString()).sha256())) {
        throw source.failure("has pages that lead in a circle");
      }
      if (seen.size() > MOST_PAGES) {
        throw new RefusedListException("the source is past the limit of 100,000 pages");
      }
      if (source.clock.instant().isAfter(deadline)) {
        throw source.failure("did not give its last page within the limit of 12 hours");
      }
      url = read(url, seen.size() == 1, element).orElse(null);
    }
  }

  /** Returns the next page, if there is one. */
  private Optional<HttpUrl> read(HttpUrl url, boolean isFirst, Consumer<JsonNode> element) {
    try (Response response = get(url, isFirst)) {
      Page page = new Page(source, date, response);
      Optional<HttpUrl> next =
          page.read(
              entry -> {
                requireRunning();
                hasEntries = true;
                element.accept(entry);
              });
      // Where `next` has led to a second page, it works, and the last page may well have a cursor.
      if (next.isEmpty() && isFirst) {
        unfollowedField = page.fieldLikeNext();
      }
      promisedPage =
          next.isEmpty() && source.paging.next() == null ? page.promiseOfMore() : Optional.empty();
      if (promisedPage.isPresent() && !hasEntries && source.kind == Source.Kind.DUE) {
        // A list with no entries cannot be held for review.
        throw source.failure("gave no entries, but has " + promisedPage.get() + ". " + howToPage());
      }
      return next;
    } catch (JsonProcessingException | CharConversionException e) {
      throw source.failure("answered with a body that " + Documents.problem(e));
    } catch (IOException e) {
      requireRunning();
      throw source.failure("gave no whole answer: " + Remote.problem(e));
    } catch (NoTokenException e) {
      throw source.failure("cannot be asked: " + source.kind.section + "." + e.getMessage());
    } catch (Signer.FailedException e) {
      throw source.failure("cannot be asked: " + e.getMessage(), e.detail());
    } catch (Expression.FailedException e) {
      throw source.failure(
          e.isPastLimit()
              ? "sent a page that is too much for " + e.getMessage()
              : "sent a page that " + e.key() + " cannot read; `winnow check` shows why",
          source.secrets.blank(String.valueOf(e.getMessage())));
    }
  }

  /** Waits out a rate limit here, since a new fetch would start at page 1 and meet it again. */
  private Response get(HttpUrl url, boolean isFirst) throws IOException, NoTokenException {
    Duration waited = Duration.ZERO;
    while (true) {
      Response response = source.remote.fetch(http, new Request.Builder().url(url));
      int status = response.code();
      if (status == 200) {
        return response;
      }
      response.close();
      boolean saysWhen = response.header("Retry-After") != null;
      if (!(status == 429 && (saysWhen || !isFirst)) && !(status == 503 && saysWhen)) {
        throw source.failure("answered HTTP " + status);
      }
      Duration wait = saysWhen ? Remote.retryAfter(response, source.clock) : Duration.ZERO;
      if (wait.compareTo(Duration.ZERO) <= 0) {
        wait = backoff(waited);
      }
      waited = waited.plus(wait);
      if (waited.compareTo(longestWait) > 0) {
        throw source.failure(
            "answered HTTP %d, and one page would take over %,d seconds of waiting"
                .formatted(status, longestWait.toSeconds()));
      }
      pause(wait);
    }
  }

  private static Duration backoff(Duration waited) {
    return waited.compareTo(LONGEST_BACKOFF) < 0 ? waited.plusSeconds(1) : LONGEST_BACKOFF;
  }

  private void pause(Duration wait) {
    try {
      var unused = stopped.await(wait.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
    requireRunning();
  }

  private void requireRunning() {
    if (stopped.getCount() == 0 || Thread.currentThread().isInterrupted()) {
      throw source.failure("was not read to the end, because the fetch was stopped");
    }
  }
}
