package winnow.source;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.time.Clock;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.SocketEffect;
import okhttp3.Headers;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.entry.EntryRules;
import winnow.http.Endpoint;
import winnow.http.Secrets;
import winnow.http.Signer;
import winnow.testing.Endpoints;
import winnow.workflows.format.Json;

class FetchTest {
  private static final LocalDate DATE = LocalDate.of(2027, 1, 4);

  @AutoClose final MockWebServer server = new MockWebServer();

  @BeforeEach
  void start() throws IOException {
    server.start();
  }

  private void answer(int status, String body, String... headers) {
    MockResponse.Builder response =
        new MockResponse.Builder().code(status).body(body.replace('\'', '"'));
    Stream.of(headers).forEach(response::addHeader);
    server.enqueue(response.build());
  }

  private Fetch fetch(@Nullable String entries, @Nullable String next) {
    return fetch(Source.Kind.DUE, "due", entries, next);
  }

  private Fetch fetch(
      Source.Kind kind, String path, @Nullable String entries, @Nullable String next) {
    HttpSource.Paging paging =
        new HttpSource.Paging(
            entries == null ? null : kind.compile("entries", entries),
            next == null ? null : kind.compile("next", next));
    Endpoint endpoint = Endpoints.at(server.url("/") + path);
    return new HttpSource(kind, endpoint, paging, true, new Secrets(), Clock.systemUTC()).due(DATE);
  }

  private static List<JsonNode> all(Fetch fetch) {
    List<JsonNode> elements = new ArrayList<>();
    fetch.forEach(elements::add);
    return elements;
  }

  private List<String> requested() throws InterruptedException {
    List<String> targets = new ArrayList<>();
    while (targets.size() < server.getRequestCount()) {
      targets.add(server.takeRequest().getTarget());
    }
    return targets;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "</due?p=a,b>; rel=\"next\"",
        "</due>; rel=\"first\", </due?p=a,b>; rel=\"next last\"",
        "<?p=a,b>;REL=Next",
        "</x>; title=\"a, <b>; rel=next\"; rel=prev, </due?p=a,b>; type=json; rel=next"
      })
  void theLinkHeaderIsFollowedByDefault(String link) throws Exception {
    answer(200, "[1]", "Link: </help>; rel=help", "Link: " + link);
    answer(200, "[2]", "Link: </due>; rel=\"first\"");

    assertThat(all(fetch(null, null))).map(JsonNode::asInt).containsExactly(1, 2);
    assertThat(requested()).containsExactly("/due", "/due?p=a,b");
  }

  @Test
  void theLinkHeaderIsFollowedUnderEntriesButNotUnderNext() {
    answer(200, "{'data': [1]}", "Link: <?p=2>; rel=next");
    answer(200, "{'data': [2]}");
    assertThat(all(fetch(".data[]", null))).hasSize(2);

    answer(200, "{'data': [1]}", "Link: <?p=2>; rel=next");
    assertThat(all(fetch(".data[]", "null"))).hasSize(1);
  }

  @Test
  void aLinkToAnotherOriginFailsTheFetch() {
    answer(200, "[1]", "Link: <" + server.url("/").newBuilder().scheme("https") + ">; rel=next");

    assertThatThrownBy(() -> all(fetch(null, null))).hasMessageContaining("same origin");
  }

  @Test
  void nextSeesTheDateTheUrlAndTheHeaders() throws Exception {
    answer(200, "[1]", "X-Cursor: c7");
    answer(200, "[2]");
    String next = "$headers[\"x-cursor\"] | values | \"\\($url)?on=\\($date)&after=\\(.)\"";

    assertThat(all(fetch(null, next))).hasSize(2);
    assertThat(requested()).endsWith("/due?on=2027-01-04&after=c7");
  }

  @Test
  void statementsAreFetchedSinceADateAndNamedAsSuch() throws Exception {
    answer(200, "{}");

    assertThatThrownBy(() -> all(fetch(Source.Kind.STATEMENTS, "lines/{since}", null, null)))
        .hasMessageContainingAll("The source of statements", "statements.entries");
    assertThat(requested()).containsExactly("/lines/2027-01-04");
  }

  @Test
  void aRateLimitIsWaitedOutOnThePageThatMetIt() throws Exception {
    answer(200, "[1]", "Link: <?p=2>; rel=next");
    answer(429, "", "Retry-After: 1");
    answer(200, "[2]");

    assertThat(all(fetch(null, null))).map(JsonNode::asInt).containsExactly(1, 2);
    assertThat(requested()).containsExactly("/due", "/due?p=2", "/due?p=2");
  }

  @Test
  void aWaitPastTheLimitFailsTheFetchAtOnce() {
    answer(429, "", "Retry-After: 7200");
    assertThatThrownBy(() -> all(fetch(null, null))).hasMessageContaining("3,600 seconds");

    answer(503, "", "Retry-After: 60");
    assertThatThrownBy(() -> all(fetch(null, null).waitingAtMost(Duration.ofSeconds(30))))
        .hasMessageContaining("HTTP 503");
  }

  static Stream<MockResponse> answersThatKeepAFetchWaiting() {
    return Stream.of(
        new MockResponse.Builder().onResponseStart(SocketEffect.Stall.INSTANCE).build(),
        new MockResponse.Builder().code(429).addHeader("Retry-After", "3000").build());
  }

  @ParameterizedTest
  @MethodSource("answersThatKeepAFetchWaiting")
  void aFetchThatIsWaitingCanBeStopped(MockResponse answer) throws Exception {
    server.enqueue(answer);
    Fetch fetch = fetch(null, null);
    CompletableFuture<List<JsonNode>> running = CompletableFuture.supplyAsync(() -> all(fetch));
    server.takeRequest();

    fetch.stop();

    assertThat(running)
        .failsWithin(Duration.ofSeconds(30))
        .withThrowableThat()
        .withMessageContaining("the fetch was stopped");
  }

  @Test
  void anInterruptStopsAFetch() {
    answer(200, "[1, 2]");

    assertThatThrownBy(() -> fetch(null, null).forEach(entry -> Thread.currentThread().interrupt()))
        .hasMessageContaining("the fetch was stopped");
    assertThat(Thread.interrupted()).isTrue();
  }

  static Stream<Named<String>> valuesPastTheParsersLimits() {
    return Stream.of(
        Named.of("deep lists", "[".repeat(100_000) + "']\\\\'" + "]".repeat(100_000)),
        Named.of("deep objects", "{'a':".repeat(201) + "1" + "}".repeat(201)),
        Named.of("a long string", "'" + "é\\u00e9\\'x".repeat(800_000) + "y".repeat(8 << 20) + "'"),
        Named.of("a long name", "{'a':1,'" + "é\\u00e9\\'".repeat(60_000) + "':1}"),
        Named.of("a long number", "-1." + "5".repeat(5000)));
  }

  @ParameterizedTest
  @MethodSource("valuesPastTheParsersLimits")
  void oneEntryPastTheParsersLimitsIsTooLargeAndStopsNobodyElse(String value) {
    String list = "[1, {'junk': " + value + ", 'user_id': 2}, {'user_id': -3.5e2}]";
    answer(200, list);
    answer(200, "{'data': " + list + "}");

    for (List<JsonNode> read : List.of(all(fetch(null, null)), all(fetch(".data[]", null)))) {
      assertThat(read).hasSize(3);
      assertThat(read.get(1).path("user_id").asInt()).isEqualTo(2);
      assertThat(Json.write(read.get(1)).length()).isGreaterThan(EntryRules.MOST_BYTES);
      assertThat(read.get(2).path("user_id").asInt()).isEqualTo(-350);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'next': '/2'                                | .next
      'has_more': true                            | .has_more
      'meta': {'cursors': {'after': 'x'}}         | .meta.cursors
      '@odata.nextLink': '/2'                     | .@odata.nextLink
      'paging': {'totalPages': 3}                 | .paging.totalPages
      'links': [{'rel': 'next', 'href': '/2'}]    | .links
      'next': null, 'has_more': false, 'pages': 1 |
      """)
  void aFieldThatLooksLikeANextPageIsNoticed(String fields, @Nullable String path) {
    answer(200, "{'data': [{'user_id': 1, 'next_due': 'May'}], " + fields + "}");
    Fetch fetch = fetch(".data[]", null);

    assertThat(all(fetch)).hasSize(1);
    assertThat(fetch.unfollowedField().orElse(null)).isEqualTo(path);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      'has_more': true                        |      | true
      'next_page': 2                          |      | true
      'meta': {'nextCursor': 'x'}             |      | true
      'has_more': true                        | null | false
      'has_more': false, 'next': '', 'cursor': 'x' |  | false
      """)
  void aLastPageThatPromisesAnotherMakesTheListIncomplete(
      String fields, @Nullable String next, boolean incomplete) {
    if (next == null) {
      answer(200, "{'data': [1], 'has_more': true}", "Link: <?p=2>; rel=next");
    }
    answer(200, "{'data': [2], " + fields + "}");
    Fetch fetch = fetch(".data[]", next);

    assertThat(all(fetch)).isNotEmpty();
    assertThat(fetch.whyIncomplete().isPresent()).isEqualTo(incomplete);
  }

  @Test
  void anEmptyPageThatPromisesAnotherIsNoEmptyList() {
    answer(200, "{'data': [], 'has_more': true}");

    assertThatThrownBy(() -> all(fetch(".data[]", null))).hasMessageContaining("Set source.next");
  }

  @Test
  void aRequestThatFollowsARedirectIsSignedAnew() throws Exception {
    answer(302, "", "Location: /moved?a=1");
    answer(200, "[1]");
    Signer signer =
        new Signer(
            Signer.compile("source.sign.headers", "{Sig: ($method + $path + $body)}"),
            null,
            null,
            List.of());
    Endpoint endpoint =
        new Endpoint(server.url("/due").toString(), Headers.of(), null, null, signer);

    all(
        new HttpSource(
                Source.Kind.DUE,
                endpoint,
                HttpSource.Paging.NONE,
                true,
                new Secrets(),
                Clock.systemUTC())
            .due(DATE));

    assertThat(server.takeRequest().getHeaders().get("Sig")).isEqualTo("GET/due");
    assertThat(server.takeRequest().getHeaders().get("Sig")).isEqualTo("GET/moved?a=1");
  }
}
