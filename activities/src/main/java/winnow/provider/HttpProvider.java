package winnow.provider;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InterruptedIOException;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import okhttp3.ConnectionPool;
import okhttp3.EventListener;
import okhttp3.HttpUrl;
import okhttp3.MediaType;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.BufferedSink;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.http.Remote;
import winnow.http.Secrets;
import winnow.http.Signer;
import winnow.http.Tls;
import winnow.workflows.format.Text;

/**
 * The provider over HTTP. Left to itself OkHttp sends a POST again after a dropped connection, a
 * 408, a 307 or a 503, and each would charge a batch twice. So this client has no retries, no
 * redirects, no pool and a one-shot body.
 */
public final class HttpProvider implements Provider {
  private static final MediaType JSON = MediaType.get("application/json");

  private final HttpUrl url;
  private final Remote remote;
  private final OkHttpClient http;
  private final Protocol protocol;
  private final @Nullable String keyHeader;
  private final Secrets secrets;
  private final Clock clock;

  /** The workflows whose last call got a 401 under a token that was kept. */
  private final Set<String> awaitingNewToken = ConcurrentHashMap.newKeySet();

  /** {@code keyHeader} carries the idempotency key, and is null if no header does. */
  public HttpProvider(
      Endpoint endpoint,
      Protocol protocol,
      @Nullable String keyHeader,
      Secrets secrets,
      Clock clock) {
    this.url = HttpUrl.get(endpoint.url());
    this.remote = new Remote(endpoint, secrets, clock);
    this.protocol = protocol;
    this.keyHeader = keyHeader;
    this.secrets = secrets;
    this.clock = clock;
    this.http =
        remote
            .client()
            .retryOnConnectionFailure(false)
            .followRedirects(false)
            // A reused connection that the server has just closed fails after the request began,
            // which would be a needless doubt.
            .connectionPool(new ConnectionPool(0, 1, TimeUnit.SECONDS))
            .protocols(List.of(okhttp3.Protocol.HTTP_1_1))
            .readTimeout(Duration.ZERO) // The attempt's deadline bounds the whole call.
            .writeTimeout(Duration.ZERO)
            .eventListener(
                new EventListener() {
                  @Override
                  public void requestHeadersStart(okhttp3.Call call) {
                    requireNonNull((OneShot) call.request().body()).begun = true;
                  }
                })
            .build();
  }

  @Override
  public Session connect() throws NoTokenException {
    Remote.Access access = remote.access();
    return attempt -> send(attempt, access);
  }

  /**
   * Look-ups share this provider's credentials and token. Each page has {@code timeout}, and takes
   * one of {@code permits} while it is fetched.
   */
  public LookupClient lookupClient(Lookup lookup, Duration timeout, Semaphore permits) {
    return new HttpLookupClient(url, remote, lookup, timeout, permits, secrets, clock);
  }

  private Answer send(Attempt attempt, Remote.Access access) {
    long millisLeft = Duration.between(clock.instant(), attempt.deadline()).toMillis();
    if (millisLeft <= 0) {
      return noReply(
          new Verdict.Deferred("The deadline passed before the call began.", Duration.ZERO));
    }
    OneShot body = new OneShot(attempt, clock);
    Request.Builder request =
        new Request.Builder()
            .url(url)
            .headers(access.headers())
            .header("Connection", "close")
            .post(body);
    if (keyHeader != null) {
      request.header(keyHeader, attempt.id());
    }
    okhttp3.Call call = http.newCall(request.build());
    call.timeout().timeout(millisLeft, TimeUnit.MILLISECONDS);
    Reply reply;
    boolean answered = false;
    boolean keptTokenRefused;
    try (Response response = call.execute()) {
      answered = true;
      keptTokenRefused = access.dropTokenIfRefused(response.code());
      ByteString bytes = Remote.bodyInUtf8(response, Reply.MOST_BYTES);
      if (bytes == null) {
        return noReply(new Verdict.Unclear("The provider's reply is past the limit of 8 MiB."));
      }
      reply =
          new Reply(response.code(), bytes, Remote.retryAfter(response, clock), location(response));
    } catch (Signer.FailedException e) {
      return noReply(new Verdict.Refused("This request was not sent: " + e.getMessage() + "."));
    } catch (IOException | RuntimeException e) {
      return noReply(ofFailure(e, body.begun, answered));
    }
    Instant at = clock.instant();
    Verdict verdict =
        getsAnotherTry(attempt, keptTokenRefused)
            ? new Verdict.Deferred(
                "The provider answered HTTP 401, so its token may have been revoked. The next call uses a new one.",
                Duration.ZERO)
            : protocol.read(reply, attempt.call(), false);
    return new Answer(verdict.withoutSecrets(secrets), reply.withoutSecrets(secrets), at);
  }

  /**
   * A batch gets one more try after a 401 under a token that was kept, and never two in a row.
   * Nothing is sent again from here. The 401 goes on record like a 429, and the next try is a new
   * claim, so it is screened again and has its own deadline, and a crash in between loses nothing.
   */
  private boolean getsAnotherTry(Attempt attempt, boolean keptTokenRefused) {
    return !awaitingNewToken.remove(attempt.workflowId())
        && keptTokenRefused
        && awaitingNewToken.add(attempt.workflowId());
  }

  private Verdict ofFailure(Exception e, boolean requestBegan, boolean replyBegan) {
    String provider = "The provider at " + Endpoint.origin(url);
    Optional<String> alert = replyBegan ? Optional.empty() : Tls.certificateAlert(e);
    if (alert.isPresent()) {
      return new Verdict.Refused(
          provider + " refused the client certificate (" + alert.get() + "). Check provider.tls.");
    }
    return requestBegan
        ? new Verdict.Unclear(
            "The request left, and no whole reply came: " + Remote.problem(e) + ".")
        : new Verdict.Deferred(
            provider + " was not reached: " + Remote.problem(e) + ".", Duration.ZERO);
  }

  /** Without control characters, which the ledger may be unable to store with the reply. */
  private static @Nullable String location(Response response) {
    String header = response.isSuccessful() ? response.header("Location") : null;
    return header == null ? null : Text.line(Signer.signaturesOf(response).blank(header), 8192);
  }

  private Answer noReply(Verdict verdict) {
    return new Answer(verdict, null, clock.instant());
  }

  private static final class OneShot extends RequestBody {
    private final Attempt attempt;
    private final Clock clock;

    /** Until this is set, not a byte of the request has left. */
    volatile boolean begun;

    OneShot(Attempt attempt, Clock clock) {
      this.attempt = attempt;
      this.clock = clock;
    }

    @Override
    public MediaType contentType() {
      return JSON;
    }

    @Override
    public long contentLength() {
      return attempt.request().size();
    }

    @Override
    public boolean isOneShot() {
      return true;
    }

    @Override
    public void writeTo(BufferedSink sink) throws IOException {
      // A process that was frozen can get here before the call's timer has fired.
      if (!clock.instant().isBefore(attempt.deadline())) {
        throw new InterruptedIOException("past the deadline");
      }
      sink.write(attempt.request());
    }
  }
}
