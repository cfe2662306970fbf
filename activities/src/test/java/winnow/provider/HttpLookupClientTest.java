package winnow.provider;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Semaphore;
import java.util.stream.IntStream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Headers;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.entry.Debit;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.http.Endpoint;
import winnow.http.Secrets;
import winnow.testing.Bank;
import winnow.testing.LookupRules;
import winnow.testing.Policies;
import winnow.testing.TestClock;

/** Look-ups over a real socket. */
class HttpLookupClientTest {
  private static final String KEY = "5b0e8c3a-6f1d-4c57-9a42-7d3e1b9f0c68";
  private static final String FIRST = "{'status': 'COMPLETED', 'failed': [], 'next': '?page=2'}";
  private static final CallEntries CALL =
      new CallEntries(
          IntStream.range(0, 2)
              .mapToObj(
                  slot ->
                      new Debit(
                          new Entry(
                              slot + 1,
                              "" + slot,
                              "" + slot,
                              null,
                              null,
                              EntryAmount.Missing.ABSENT),
                          new DebitId("ABCDEFGHIJ", slot),
                          1))
              .toList(),
          false);

  @AutoClose final MockWebServer server = new MockWebServer();

  @BeforeEach
  void start() throws IOException {
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  private static Lookup lookup(String url, String body) {
    return LookupRules.lookup(url, body, ".next", LookupRules.PAGES, true);
  }

  private LookupClient.Result lookUp(String body) throws Lookup.FailedException {
    Lookup lookup = lookup("\"/batches/\\($key)\"", body);
    Endpoint endpoint =
        new Endpoint(
            "http://127.0.0.1:" + server.getPort() + "/charge",
            Headers.of("X-Token", "hunter22"),
            null,
            null,
            null);
    return new HttpProvider(
            endpoint,
            Policies.protocol(Map.of(), false),
            "Idempotency-Key",
            new Secrets(),
            new TestClock("2027-01-04T10:00:00Z"))
        .lookupClient(lookup, Duration.ofSeconds(30), new Semaphore(1))
        .lookUp(KEY, lookup.request(KEY, null), CALL);
  }

  private void page(String body) {
    server.enqueue(Bank.reply(200, body.replace('\'', '"')));
  }

  @Test
  void itPostsTheBodyForEveryPageAndBlanksSecrets() throws Exception {
    page("\uFEFF" + FIRST);
    page("{'failed': [{'debit_id': '" + CALL.debits().get(1).id() + "', 'code': 'bad hunter22'}]}");

    LookupClient.Result result = lookUp("{batch: $key}");

    assertThat(result.verdict()).isEqualTo(new Verdict.Named(Map.of(1, "bad [secret]"), true));
    assertThat(result.pages().get(1).body().utf8()).contains("bad [secret]");
    for (String query : List.of("", "?page=2")) {
      RecordedRequest request = server.takeRequest();
      assertThat(request.getTarget()).isEqualTo("/batches/" + KEY + query);
      assertThat(request.getBody().utf8()).isEqualTo("{\"batch\":\"" + KEY + "\"}");
      assertThat(request.getHeaders().get("X-Token")).isEqualTo("hunter22");
      assertThat(request.getHeaders().get("Idempotency-Key")).isNull();
    }
  }

  /** As where provider.url has a value from the environment, which counts as a secret. */
  private LookupClient.Result lookUpAt(String location) throws Lookup.FailedException {
    Secrets secrets = new Secrets();
    secrets.add("acct_12345");
    secrets.add("org_98765");
    Lookup lookup = lookup("$location", null);
    Reply stored = new Reply(201, ByteString.EMPTY).at(location).withoutSecrets(secrets);
    String url = "http://127.0.0.1:" + server.getPort() + "/accounts/acct_12345/batches";
    return new HttpProvider(
            new Endpoint(url, Headers.of(), null, null, null),
            Policies.protocol(Map.of(), false),
            null,
            secrets,
            new TestClock("2027-01-04T10:00:00Z"))
        .lookupClient(lookup, Duration.ofSeconds(30), new Semaphore(1))
        .lookUp(KEY, lookup.request(KEY, stored), CALL);
  }

  @Test
  void aLinkGetsBackWhatWasBlankedOfTheProvidersOwnPath() throws Exception {
    page("{'status': 'COMPLETED', 'failed': []}");

    assertThat(lookUpAt("/accounts/acct_12345/results/7?full=1").verdict())
        .isEqualTo(new Verdict.Accepted());
    assertThat(server.takeRequest().getTarget()).isEqualTo("/accounts/acct_12345/results/7?full=1");
  }

  @ParameterizedTest
  @ValueSource(strings = {"/orgs/org_98765/batches/7", "/batches/7?org=org_98765"})
  void aLinkWithAnotherBlankedValueIsNotFetchedAndSaysWhy(String location) throws Exception {
    page("{'status': 'COMPLETED', 'failed': []}");

    assertThat(lookUpAt(location).verdict().why()).contains("was stored as [secret]");
    assertThat(server.getRequestCount()).isZero();
  }

  @ParameterizedTest
  @ValueSource(ints = {302, 400, 404, 429, 500, 503})
  void oneFailedPageLeavesTheWholeLookupUnread(int status) throws Exception {
    page(FIRST);
    server.enqueue(
        new MockResponse.Builder()
            .code(status)
            .body("{\"failed\": []}")
            .addHeader("Location", "/elsewhere")
            .addHeader("Retry-After", "90")
            .build());

    assertThat(lookUp(null))
        .isEqualTo(
            new LookupClient.Result(
                new Verdict.Unclear("The provider answered HTTP " + status + " for page 2."),
                List.of(),
                Duration.ofSeconds(90),
                status == 429 || status == 503));
    assertThat(server.getRequestCount()).isEqualTo(2);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          {'failed': [], 'next': '?page=2'}                 | fetched already
          {'failed': [], 'next': 'https://127.0.0.1/page'}  | not on the origin
          {'failed': [], 'next': 3}                         | neither a URL nor null
          {'failed': []}, {'failed': []}                    | not well-formed JSON
          <html>                                            | HTML or XML
          """)
  void aBadSecondPageGivesNoResult(String second, String why) throws Exception {
    page(FIRST);
    page(second);

    Verdict verdict = lookUp(null).verdict();

    assertThat(verdict.kind()).isEqualTo(Verdict.Kind.UNCLEAR);
    assertThat(verdict.why()).contains(why);
  }

  @Test
  void pagesPastTheLimitTogetherGiveNoResult() throws Exception {
    page(FIRST + " ".repeat(Reply.MOST_BYTES / 2));
    page("{'failed': []}" + " ".repeat(Reply.MOST_BYTES / 2));

    assertThat(lookUp(null).verdict().why()).contains("past the limit of 8 MiB");
  }

  @Test
  void aDoubtIsLookedUpOnlyByItsKey() throws Exception {
    Reply reply = new Reply(201, ByteString.encodeUtf8("{\"id\": 7}")).at("/at/7");
    Lookup byReply = lookup("\"\\($location)?id=\\(.id)\"", null);

    assertThat(byReply.request(KEY, reply).url()).isEqualTo("/at/7?id=7");
    assertThatThrownBy(() -> byReply.requestByKey(KEY, reply))
        .hasMessageContaining("does not use $key");
    assertThat(
            lookup("\"/search\"", "{id: ($key | gsub(\"-\"; \"\"))}")
                .requestByKey(KEY, null)
                .body())
        .contains(KEY.replace("-", ""));
  }
}
