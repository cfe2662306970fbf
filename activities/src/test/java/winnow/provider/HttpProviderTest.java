package winnow.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Credentials;
import okhttp3.Headers;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.entry.Entry;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.http.Secrets;
import winnow.testing.Bank;
import winnow.testing.Programs;
import winnow.testing.TestClock;

class HttpProviderTest {
  private static final MockResponse SUCCESS = Bank.reply(200, "{\"status\": \"Success\"}");

  @AutoClose final MockWebServer server = new MockWebServer();
  @AutoClose final MockWebServer tokens = new MockWebServer();
  final TestClock clock = new TestClock("2027-01-04T09:00:00Z");

  @BeforeEach
  void start() throws IOException {
    server.start();
    tokens.start();
  }

  private Provider provider(Endpoint endpoint) {
    Protocol protocol =
        Protocol.of(
            name ->
                name.equals("rejected")
                    ? Protocol.compile(name, "{user_id: 1, reason: .why}")
                    : Protocol.byDefault(name),
            false);
    return new HttpProvider(
        endpoint,
        protocol,
        new Idempotency("Idempotency-Key", Duration.ofDays(1)),
        new Secrets(),
        clock);
  }

  private Provider provider() {
    return provider(Endpoint.at(server.url("/charge").toString()));
  }

  private Provider withOAuth2() {
    return provider(
        new Endpoint(
            server.url("/").toString(),
            Headers.of("X-Api-Key", "key/0123"),
            new Endpoint.OAuth2(tokens.url("/token"), "winnow", "s3cret", "debits"),
            null));
  }

  private Answer send(Provider provider, Duration timeout) throws NoTokenException {
    return provider
        .connect()
        .send(
            new Attempt(
                "attempt-1",
                1,
                "workflow",
                List.of(new Entry(1, "1", "1", null, null)),
                ByteString.encodeUtf8("{\"user_ids\":[1]}"),
                clock.instant().plus(timeout)));
  }

  private Answer send(Provider provider) throws NoTokenException {
    return send(provider, Duration.ofSeconds(30));
  }

  private void issue(String token) {
    tokens.enqueue(Bank.reply(200, "{\"access_token\": \"" + token + "\", \"expires_in\": 3600}"));
  }

  @Test
  void aRequestCarriesItsTypeItsLengthAndItsKey() throws Exception {
    server.enqueue(SUCCESS);

    assertThat(send(provider()).verdict()).isEqualTo(new Verdict.Accepted());
    assertThat(server.takeRequest().getHeaders().toMultimap())
        .containsEntry("content-type", List.of("application/json"))
        .containsEntry("content-length", List.of("16"))
        .containsEntry("idempotency-key", List.of("attempt-1"));
  }

  static Stream<MockResponse> temptations() {
    return Stream.concat(
        Stream.of(Bank.dropped()),
        Stream.of(301, 302, 303, 307, 308, 408, 421, 503)
            .map(
                code ->
                    new MockResponse.Builder()
                        .code(code)
                        .addHeader("Location", "/charge")
                        .addHeader("Retry-After", "0")
                        .build()));
  }

  @ParameterizedTest
  @MethodSource("temptations")
  void nothingMakesTheClientSendAgainByItself(MockResponse temptation) throws Exception {
    Provider provider = provider();
    List.of(SUCCESS, temptation, SUCCESS).forEach(server::enqueue);
    send(provider); // It would leave a connection to reuse.

    assertThat(send(provider).verdict()).isInstanceOf(Verdict.Unclear.class);
    assertThat(server.getRequestCount()).isEqualTo(2);
  }

  @Test
  void aConnectionThatWasNeverMadeChargedNobody() throws Exception {
    Verdict verdict =
        send(provider(Endpoint.at("http://127.0.0.1:" + Programs.freePort() + "/secret-path")))
            .verdict();

    assertThat(verdict).isInstanceOf(Verdict.Deferred.class);
    assertThat(verdict.why()).contains("nothing accepts connections").doesNotContain("secret-path");
  }

  @Test
  void nothingIsSentAfterTheDeadline() throws Exception {
    assertThat(send(provider(), Duration.ZERO).verdict()).isInstanceOf(Verdict.Deferred.class);
    assertThat(server.getRequestCount()).isZero();
  }

  @Test
  void theDeadlineBoundsAReplyThatTrickles() throws Exception {
    server.enqueue(SUCCESS.newBuilder().throttleBody(1, 200, TimeUnit.MILLISECONDS).build());

    assertThat(send(provider(), Duration.ofSeconds(2)).verdict().why()).contains("timed out");
  }

  @Test
  void aReplyPastTheLimitIsADoubt() throws Exception {
    server.enqueue(
        new MockResponse.Builder()
            .chunkedBody("{\"status\": \"Success\"}" + " ".repeat(Reply.MOST_BYTES), 1 << 16)
            .build());

    assertThat(send(provider()).verdict())
        .isEqualTo(new Verdict.Unclear("The provider's reply is past the limit of 8 MiB."));
  }

  @ParameterizedTest
  @ValueSource(strings = {"90", "Mon, 04 Jan 2027 09:01:30 GMT"})
  void retryAfterIsSecondsOrADate(String value) throws Exception {
    server.enqueue(new MockResponse.Builder().code(429).addHeader("Retry-After", value).build());

    assertThat(((Verdict.Deferred) send(provider()).verdict()).retryAfter()).hasSeconds(90);
  }

  @Test
  void aTokenIsKeptAndRenewedBeforeItExpiresOrAfterA401() throws Exception {
    Provider provider = withOAuth2();
    List.of("first", "second", "third").forEach(this::issue);
    List<String> sent = new ArrayList<>();

    for (int status : new int[] {200, 200, 401, 200}) {
      server.enqueue(Bank.reply(status, "{}"));
      send(provider);
      sent.add(server.takeRequest().getHeaders().get("Authorization"));
      clock.advance(Duration.ofSeconds(1790));
    }

    assertThat(sent)
        .containsExactly("Bearer first", "Bearer first", "Bearer second", "Bearer third");
    RecordedRequest grant = tokens.takeRequest();
    assertThat(grant.getBody().utf8()).isEqualTo("grant_type=client_credentials&scope=debits");
    assertThat(grant.getHeaders().get("Authorization"))
        .isEqualTo(Credentials.basic("winnow", "s3cret"));
  }

  @Test
  void aTokenEndpointThatIsDownMayPassAndOneThatRefusesWillNot() {
    tokens.enqueue(Bank.reply(503, "s3cret"));
    tokens.enqueue(Bank.reply(401, "s3cret"));

    assertThatThrownBy(withOAuth2()::connect).hasFieldOrPropertyWithValue("passing", true);
    assertThatThrownBy(withOAuth2()::connect)
        .hasFieldOrPropertyWithValue("passing", false)
        .hasMessage("oauth2.token_url answered HTTP 401");
  }

  @Test
  void anEchoedSecretIsBlankedInTheReasonAndInTheStoredReply() throws Exception {
    issue("token-0123");
    server.enqueue(
        Bank.reply(200, "{\"status\": \"Error\", \"why\": \"token-0123, key\\/0123 or s3cret\"}"));

    Answer answer = send(withOAuth2());

    assertThat(answer.verdict().reasons()).containsValue("[secret], [secret] or [secret]");
    assertThat(answer.reply().body().utf8()).contains("\"[secret], [secret] or [secret]\"");
  }
}
