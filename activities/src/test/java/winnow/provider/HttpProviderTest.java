package winnow.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocket;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Credentials;
import okhttp3.Headers;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import okio.Buffer;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.http.Endpoint;
import winnow.http.NoTokenException;
import winnow.http.Secrets;
import winnow.http.Signer;
import winnow.http.Tls;
import winnow.testing.Bank;
import winnow.testing.Endpoints;
import winnow.testing.Policies;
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
    Protocol protocol = Policies.protocol(Map.of("rejected", "{user_id: 1, reason: .why}"), false);
    return new HttpProvider(endpoint, protocol, "Idempotency-Key", new Secrets(), clock);
  }

  private Provider provider() {
    return provider(Endpoints.at(server.url("/charge").toString()));
  }

  private Provider withOAuth2() {
    return withOAuth2(false);
  }

  private Provider withOAuth2(boolean secretInBody) {
    return provider(
        new Endpoint(
            server.url("/").toString(),
            Headers.of("X-Api-Key", "key/0123"),
            new Endpoint.OAuth2(
                tokens.url("/token"), "winnow", "s3cret", Map.of("scope", "debits"), secretInBody),
            null,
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
                CallEntries.of(
                    List.of(new Entry(1, "1", "1", null, null, EntryAmount.Missing.ABSENT))),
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
        send(provider(Endpoints.at("http://127.0.0.1:" + Programs.freePort() + "/secret-path")))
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
  void a401UnderAKeptTokenSendsNothingAgainAndAllowsOneMoreTry() throws Exception {
    Provider provider = withOAuth2();
    List.of("first", "second", "third").forEach(this::issue);
    Stream.of(401, 401, 401).forEach(status -> server.enqueue(Bank.reply(status, "{}")));
    provider.connect();

    Answer revoked = send(provider);
    assertThat(revoked.verdict()).isInstanceOf(Verdict.Deferred.class);
    assertThat(revoked.reply().status()).isEqualTo(401);
    assertThat(server.getRequestCount()).isEqualTo(1);

    provider.connect(); // Another batch fetches the new token, so that it too counts as kept.
    assertThat(send(provider).verdict()).isInstanceOf(Verdict.Refused.class);
    assertThat(send(provider).verdict())
        .as("under a token that was just issued")
        .isInstanceOf(Verdict.Refused.class);
    assertThat(tokens.getRequestCount()).isEqualTo(3);
  }

  @Test
  void theClientsSecretCanGoInTheForm() throws Exception {
    issue("first");

    withOAuth2(true).connect();

    RecordedRequest grant = tokens.takeRequest();
    assertThat(grant.getBody().utf8())
        .isEqualTo(
            "grant_type=client_credentials&scope=debits&client_id=winnow&client_secret=s3cret");
    assertThat(grant.getHeaders().get("Authorization")).isNull();
  }

  @Test
  void theTokenEndpointsExplanationIsShownOnOneLineWithoutTheSecret() {
    tokens.enqueue(
        Bank.reply(
            400,
            "{\"error\": \"invalid_client\", \"error_description\": \"s3cret\\nhas expired\"}"));

    assertThatThrownBy(withOAuth2()::connect)
        .hasMessageMatching(".* HTTP 400 \\(invalid_client: \\[secret].{1,2}has expired\\)");
  }

  @ParameterizedTest
  @ValueSource(strings = {"ISO-8859-1", "windows-1252", "UTF-16", "UTF-8"})
  void aDeclaredCharsetIsHonouredAndTheReplyIsKeptAsUtf8(String charset) throws Exception {
    String text = "{\"status\": \"Error\", \"why\": \"compte clôturé\"}";
    server.enqueue(
        new MockResponse.Builder()
            .addHeader("Content-Type", "application/json; charset=" + charset)
            .body(new Buffer().write(text.getBytes(charset)))
            .build());

    Answer answer = send(provider());

    assertThat(answer.verdict().reasons()).containsValue("compte clôturé");
    assertThat(answer.reply().body()).isEqualTo(ByteString.encodeUtf8(text));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aRefusedClientCertificateChargedNobody(boolean hasOne) throws Exception {
    HeldCertificate own =
        new HeldCertificate.Builder()
            .addSubjectAlternativeName("localhost")
            .commonName("bank")
            .build();
    HandshakeCertificates.Builder client =
        new HandshakeCertificates.Builder().addTrustedCertificate(own.certificate());
    if (hasOne) { // Under the right issuer's name, and signed with another key.
      client.heldCertificate(new HeldCertificate.Builder().commonName("bank").build());
    }
    SSLContext context =
        new HandshakeCertificates.Builder()
            .heldCertificate(own)
            .addTrustedCertificate(own.certificate())
            .build()
            .sslContext();
    try (ServerSocket bank = new ServerSocket(0, 0, InetAddress.getLoopbackAddress())) {
      CompletableFuture<Socket> refusing =
          CompletableFuture.supplyAsync(() -> refuseCertificate(bank, context));
      Tls tls = new Tls(client.build().sslSocketFactory(), client.build().trustManager());

      Verdict verdict =
          send(provider(
                  new Endpoint(
                      "https://localhost:" + bank.getLocalPort(), Headers.of(), null, tls, null)))
              .verdict();

      refusing.join().close();
      assertThat(verdict).isInstanceOf(Verdict.Refused.class);
      assertThat(verdict.why()).contains("refused the client certificate");
    }
  }

  /** Returns the connection still open, since a reset could overtake the alert. */
  private static Socket refuseCertificate(ServerSocket bank, SSLContext context) {
    try {
      Socket plain = bank.accept();
      SSLSocket secure = (SSLSocket) context.getSocketFactory().createSocket(plain, null, false);
      secure.setEnabledProtocols(new String[] {"TLSv1.3"});
      secure.setNeedClientAuth(true);
      assertThatThrownBy(secure::startHandshake).isInstanceOf(SSLException.class);
      return plain;
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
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

  private Provider signing(String jq) {
    Signer signer =
        new Signer(Signer.compile("provider.sign.headers", jq), "s3cret", null, List.of());
    return provider(new Endpoint(server.url("/").toString(), Headers.of(), null, null, signer));
  }

  @Test
  void eachSendIsSignedAnewAndItsSignatureIsBlankedInItsReply() throws Exception {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            return Bank.reply(
                200,
                "{\"status\": \"Error\", \"why\": \"bad "
                    + request.getHeaders().get("Sig")
                    + "\"}");
          }
        });
    Provider provider = signing("{Sig: ($nonce + $body | hmac(\"sha256\"; \"base64\") | @uri)}");

    for (Answer answer : List.of(send(provider), send(provider))) {
      assertThat(answer.verdict().reasons()).containsValue("bad [secret]");
      assertThat(answer.reply().body().utf8()).contains("bad [secret]");
    }
    RecordedRequest first = server.takeRequest();
    assertThat(first.getBody().utf8()).isEqualTo("{\"user_ids\":[1]}");
    assertThat(first.getHeaders().get("Sig"))
        .isNotEqualTo(server.takeRequest().getHeaders().get("Sig"));
  }

  @Test
  void aRequestThatCannotBeSignedIsNotSent() throws Exception {
    Verdict verdict = send(signing("error($body)")).verdict();

    assertThat(verdict).isInstanceOf(Verdict.Refused.class);
    assertThat(verdict.why()).contains("provider.sign.headers failed").doesNotContain("user_ids");
    assertThat(server.getRequestCount()).isZero();
  }
}
