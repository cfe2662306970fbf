package winnow.provider;

import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.Semaphore;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.ByteString;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.http.Remote;
import winnow.http.Secrets;
import winnow.http.Signer;
import winnow.workflows.format.Text;

/** Look-ups over HTTP, with the provider's credentials and only on its origin. */
final class HttpLookupClient implements LookupClient {
  /** Enough for the largest batch at one entry a page. */
  private static final int MOST_PAGES = 10_010;

  private static final Duration LONGEST = Duration.ofHours(1);
  private static final MediaType JSON = MediaType.get("application/json");

  private final HttpUrl providerUrl;
  private final Remote remote;
  private final OkHttpClient http;
  private final Lookup lookup;
  private final Semaphore permits;
  private final Secrets secrets;
  private final Clock clock;

  /** {@code timeout} is for each page. */
  HttpLookupClient(
      HttpUrl providerUrl,
      Remote remote,
      Lookup lookup,
      Duration timeout,
      Semaphore permits,
      Secrets secrets,
      Clock clock) {
    this.providerUrl = providerUrl;
    this.remote = remote;
    this.http = remote.client().callTimeout(timeout).readTimeout(Duration.ZERO).build();
    this.lookup = lookup;
    this.permits = permits;
    this.secrets = secrets;
    this.clock = clock;
  }

  @Override
  public Result lookUp(String key, Lookup.Request request, CallEntries call) {
    try {
      return fetchAndRead(key, request, call);
    } catch (Lookup.FailedException e) {
      return Result.failed(e.verdict());
    } catch (NoTokenException e) {
      return Result.failed(new Verdict.Unclear("provider." + e.getMessage() + "."));
    } catch (Signer.FailedException e) {
      return Result.failed(new Verdict.Unclear(e.getMessage() + ".", e.detail()));
    } catch (IOException e) {
      return Result.failed(new Verdict.Unclear("No whole answer came: " + Remote.problem(e) + "."));
    }
  }

  private Result fetchAndRead(String key, Lookup.Request request, CallEntries call)
      throws IOException, NoTokenException, Lookup.FailedException {
    Instant deadline = clock.instant().plus(LONGEST);
    List<Reply> pages = new ArrayList<>();
    Set<HttpUrl> fetched = new HashSet<>();
    int bytesLeft = Reply.MOST_BYTES;
    HttpUrl url = firstPage(request);
    while (url != null) {
      if (!fetched.add(url)) {
        throw new Lookup.FailedException(
            "provider.lookup.next leads to a page that was fetched already.");
      } else if (fetched.size() > MOST_PAGES || clock.instant().isAfter(deadline)) {
        throw new Lookup.FailedException(
            "The pages did not end within " + Text.number(MOST_PAGES) + " pages and an hour.");
      }
      permits.acquireUninterruptibly();
      try (Response response = remote.fetch(http, toFetch(url, request))) {
        Duration retryAfter = Remote.retryAfter(response, clock);
        if (!response.isSuccessful()) {
          return notRead(response.code(), fetched.size(), retryAfter);
        }
        ByteString body = Remote.bodyInUtf8(response, bytesLeft);
        if (body == null || body.size() > bytesLeft) {
          throw new Lookup.FailedException(
              "The pages are past the limit of 8 MiB together. Ask for failures only, or lower provider.batch_size.");
        }
        bytesLeft -= body.size();
        pages.add(new Reply(response.code(), body, retryAfter));
        String next = lookup.nextUrl(body, key, url.toString(), response.headers()).orElse(null);
        url = next == null ? null : onOrigin(url, next, "next");
      } finally {
        permits.release();
      }
    }
    return new Result(
        lookup.read(pages, call, false).withoutSecrets(secrets),
        pages.stream().map(page -> page.withoutSecrets(secrets)).toList(),
        pages.get(pages.size() - 1).retryAfter(),
        false);
  }

  /**
   * A look-up is made from the stored reply, whose secrets are blanked. An account's ID in the path
   * of provider.url may be one of them, and is put back. No other is known by its place.
   */
  private HttpUrl firstPage(Lookup.Request request) throws Lookup.FailedException {
    HttpUrl url = onOrigin(providerUrl, request.url(), "url");
    List<String> own = providerUrl.pathSegments();
    for (int length = own.size(); length > 0; length--) {
      String start = String.join("/", own.subList(0, length));
      List<String> blanked = List.of(secrets.blank(start).split("/", -1));
      if (blanked.toString().contains(Secrets.BLANK)
          && Collections.indexOfSubList(url.pathSegments(), blanked) == 0) {
        HttpUrl.Builder whole = url.newBuilder().encodedPath("/");
        own.subList(0, length).forEach(whole::addPathSegment);
        url.encodedPathSegments().stream()
            .skip(blanked.size())
            .forEach(whole::addEncodedPathSegment);
        url = whole.build();
        break;
      }
    }
    if ((url.pathSegments() + " " + url.query() + " " + request.body()).contains(Secrets.BLANK)) {
      throw new Lookup.FailedException(
          "provider.lookup uses a part of the call's reply that holds a secret, and that was stored as "
              + Secrets.BLANK
              + ". Write that part in the expression, as ${NAME}.");
    }
    return url;
  }

  /**
   * For any status but 2xx. A provider's search can lag, so even a 404 does not mean that nobody
   * was charged.
   */
  private static Result notRead(int status, int page, Duration retryAfter) {
    String why =
        "The provider answered HTTP " + status + (page == 1 ? "." : " for page " + page + ".");
    return new Result(
        new Verdict.Unclear(why), List.of(), retryAfter, status == 429 || status == 503);
  }

  private static Request.Builder toFetch(HttpUrl url, Lookup.Request request) {
    Request.Builder builder = new Request.Builder().url(url);
    String body = request.body();
    return body == null
        ? builder
        : builder.post(RequestBody.create(ByteString.encodeUtf8(body), JSON));
  }

  /** The provider's credentials go with each page, so no page may be anywhere else. */
  private HttpUrl onOrigin(HttpUrl base, String target, String name) throws Lookup.FailedException {
    HttpUrl url = base.resolve(target);
    if (url == null || !Endpoint.origin(url).equals(Endpoint.origin(providerUrl))) {
      throw new Lookup.FailedException(
          "provider.lookup." + name + " gave a URL that is not on the origin of provider.url.");
    }
    return url;
  }
}
