package winnow.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.standardwebhooks.Webhook;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.HttpUrl;
import okio.ByteString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.Parameter;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.provider.EnumSource;
import winnow.calendar.BusinessCalendar;
import winnow.entry.AmountUnit;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Act;
import winnow.testing.Bank;
import winnow.testing.Database;
import winnow.testing.Policies;
import winnow.testing.TestClock;
import winnow.workflows.format.Json;

@ParameterizedClass
@EnumSource(Database.class)
class NotifierTest {
  private static final byte[] KEY = "a key of thirty-two bytes, or so".getBytes(UTF_8);

  @Parameter Database database;
  @AutoClose final MockWebServer server = new MockWebServer();

  private final TestClock clock = new TestClock("2027-01-04T09:00:00Z");
  private final List<RecordedRequest> received = new CopyOnWriteArrayList<>();
  private final Set<String> dead = ConcurrentHashMap.newKeySet();
  private final List<Ledger> ledgers = new ArrayList<>();
  private final Queue<MockResponse> script = new ConcurrentLinkedQueue<>();
  private String url;
  private Webhook signer;

  @BeforeEach
  void setUp(@TempDir Path folder) throws Exception {
    signer = new Webhook(KEY);
    url = database.create(folder);
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            received.add(request);
            if (request.getBodySize() > 100_000) {
              return Bank.reply(413, "");
            }
            MockResponse scripted = script.poll();
            return scripted != null
                ? scripted
                : Bank.reply(dead.contains(request.getTarget()) ? 503 : 204, "");
          }
        });
    server.start(InetAddress.getLoopbackAddress(), 0);
  }

  @AfterEach
  void closeLedgers() {
    ledgers.forEach(Ledger::close);
  }

  /** The one ledger, as a worker with these targets opens it. */
  private Ledger ledger(String... targets) {
    Ledger ledger =
        Ledger.open(
            url,
            new Policy(
                new BusinessCalendar(
                    ZoneOffset.UTC, Set.of(), Set.of(), BusinessCalendar.Hours.ALL_DAY, 0),
                500,
                Duration.ofSeconds(30),
                Duration.ofHours(1),
                0,
                null,
                Stream.of(targets)
                    .map(path -> new Policy.Subscription(path, Set.of(EventType.BRAKE_PULLED)))
                    .toList(),
                null,
                AmountUnit.MAJOR,
                ReviewLimits.DEFAULT,
                () -> Policies.BINDING,
                RetryPolicy.NONE),
            clock);
    ledgers.add(ledger);
    return ledger;
  }

  private Target target(String path) {
    return new WebhookTarget(
        path, HttpUrl.get("http://127.0.0.1:" + server.getPort() + path), signer);
  }

  private void drain(Ledger ledger, String path) {
    new Notifier(ledger, List.of(target(path))).drain(target(path));
  }

  private static void causeEvent(Ledger ledger) {
    new Brake(ledger).pull("José said so");
    var unused = new Brake(ledger).resume(new Act("ops", null));
  }

  private List<String> idsAt(String path) {
    return received.stream()
        .filter(request -> request.getTarget().equals(path))
        .map(request -> request.getHeaders().get("webhook-id"))
        .toList();
  }

  @Test
  void theSignatureIsAnHmacOfTheIdTheTimeAndTheBytesSent() {
    Ledger ledger = ledger("/a");
    causeEvent(ledger);
    drain(ledger, "/a");

    RecordedRequest request = received.get(0);
    String body = request.getBody().utf8();
    String signed = idsAt("/a").get(0) + "." + clock.instant().getEpochSecond() + "." + body;
    assertThat(request.getHeaders().get("webhook-timestamp"))
        .isEqualTo("" + clock.instant().getEpochSecond());
    assertThat(request.getHeaders().get("webhook-signature"))
        .isEqualTo("v1," + ByteString.encodeUtf8(signed).hmacSha256(ByteString.of(KEY)).base64());
    assertThat(body)
        .startsWith(
            "{\"type\":\"brake.pulled\",\"timestamp\":\"2027-01-04T09:00:00Z\",\"data\":{\"text\":")
        .contains("José");
  }

  @Test
  void aFailedDeliveryIsRetriedLaterAndLaterUnderTheSameId() {
    Ledger ledger = ledger("/a");
    dead.add("/a");
    causeEvent(ledger);
    List<Integer> triedAt = new ArrayList<>();
    for (int second = 0; second < 15; second++) {
      drain(ledger, "/a");
      if (received.size() > triedAt.size()) {
        triedAt.add(second);
      }
      clock.advance(Duration.ofSeconds(1));
    }
    assertThat(triedAt).containsExactly(0, 2, 6, 14);
    assertThat(new Deliveries(ledger).backlogs())
        .containsExactly(
            new Deliveries.Backlog("notify[0]", 1, Duration.ofSeconds(15), "it answered HTTP 503"));

    dead.clear();
    clock.advance(Duration.ofMinutes(10));
    drain(ledger, "/a");

    assertThat(idsAt("/a")).hasSize(5).containsOnly(idsAt("/a").get(0));
    assertThat(new Deliveries(ledger).backlogs())
        .containsExactly(new Deliveries.Backlog("notify[0]", 0, Duration.ZERO, null));
  }

  @Test
  void retryAfterHoldsBackAllOfATargetsEventsAndNoOtherTargets() {
    Ledger ledger = ledger("/a", "/b");
    script.add(new MockResponse.Builder().code(429).addHeader("Retry-After", "90").build());
    causeEvent(ledger);
    drain(ledger, "/a");

    clock.advance(Duration.ofSeconds(89));
    causeEvent(ledger);
    drain(ledger, "/a");
    drain(ledger, "/b");
    assertThat(idsAt("/a")).hasSize(1);
    assertThat(idsAt("/b")).hasSize(2);

    clock.advance(Duration.ofSeconds(1));
    drain(ledger, "/a");
    assertThat(idsAt("/a")).hasSize(3).hasSameElementsAs(idsAt("/b"));
  }

  @Test
  void afterA410TheBacklogIsKeptAndShownUntilAWorkerIsRestarted() {
    Ledger ledger = ledger("/a");
    script.add(Bank.reply(410, ""));
    causeEvent(ledger);
    drain(ledger, "/a");
    causeEvent(ledger);
    clock.advance(Duration.ofDays(30));

    drain(ledger("/a"), "/a");

    assertThat(received).hasSize(1);
    Deliveries.Backlog backlog = new Deliveries(ledger).backlogs().get(0);
    assertThat(backlog.events()).isEqualTo(2);
    assertThat(backlog.problem()).contains("410 Gone", "nothing more is sent");
    try (Notifier restarted = new Notifier(ledger, List.of(target("/a")))) {
      restarted.start();
      await().until(() -> new Deliveries(ledger).backlogs().get(0).events() == 0);
    }
    assertThat(Set.copyOf(idsAt("/a"))).hasSize(2);
  }

  @Test
  void aLongEventFromBeforeAnUpgradeIsSplitOnceItIsRefusedAsTooLarge() {
    Ledger ledger = ledger("/a");
    List<String> users =
        IntStream.range(0, 3000).mapToObj(user -> "%040d".formatted(user)).toList();
    String body = Json.write(Map.of("data", Map.of("entries", users)));
    causeEvent(ledger);
    ledger.change(tx -> tx.update("UPDATE event SET body = ?", body));

    drain(ledger, "/a");
    drain(ledger, "/a");

    assertThat(idsAt("/a")).hasSize(3).doesNotHaveDuplicates();
    assertThat(received.subList(1, 3))
        .flatMap(
            request ->
                Json.read(request.getBody().utf8())
                    .at("/data/entries")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList())
        .containsExactlyInAnyOrderElementsOf(users);
    assertThat(new Deliveries(ledger).backlogs().get(0).events()).isZero();
  }

  @Test
  void twoWorkersDeliverEachEventOnce() {
    Ledger one = ledger("/a");
    Ledger other = ledger("/a");
    IntStream.range(0, 40).forEach(unused -> causeEvent(one));

    CompletableFuture<Void> beside = CompletableFuture.runAsync(() -> drain(other, "/a"));
    drain(one, "/a");
    beside.join();

    assertThat(idsAt("/a")).hasSize(40).doesNotHaveDuplicates();
  }

  @Test
  void anEventThatADeadWorkerHeldIsTakenOver() {
    Ledger ledger = ledger("/a");
    causeEvent(ledger);
    String held = new Deliveries(ledger).take("/a", 1).get(0).id();

    drain(ledger, "/a");
    assertThat(received).isEmpty();
    clock.advance(Duration.ofMinutes(1));
    drain(ledger, "/a");
    assertThat(idsAt("/a")).containsExactly(held);
  }

  @Test
  void aCorrectedUrlInheritsTheBacklogAndATargetThatHadItDoesNot() {
    Ledger before = ledger("/good", "/typo");
    dead.add("/typo");
    causeEvent(before);
    drain(before, "/good");
    drain(before, "/typo");

    try (Notifier notifier =
        new Notifier(ledger("/good", "/right"), List.of(target("/good"), target("/right")))) {
      notifier.start();
      await().until(() -> !idsAt("/right").isEmpty());
    }

    assertThat(idsAt("/right")).hasSize(1).isEqualTo(idsAt("/typo")).isEqualTo(idsAt("/good"));
  }

  @Test
  void aFaultInOneRoundDoesNotEndTheDeliveries() {
    Ledger ledger = ledger("/a");
    causeEvent(ledger);
    AtomicBoolean failed = new AtomicBoolean();
    Thread test = Thread.currentThread();
    ledger.beforeEachWrite(
        tx -> {
          if (!Thread.currentThread().equals(test) && !failed.getAndSet(true)) {
            throw new IllegalStateException("a fault");
          }
        });

    try (Notifier notifier = new Notifier(ledger, List.of(target("/a")))) {
      notifier.start();
      await().until(() -> !idsAt("/a").isEmpty());
    }

    assertThat(failed).isTrue();
    assertThat(idsAt("/a")).hasSize(1);
  }

  @Test
  void whenTwoUrlsChangeAtOnceNeitherLosesItsBacklog() {
    Ledger before = ledger("/a", "/b");
    causeEvent(before);
    drain(before, "/a");

    Ledger after = ledger("/new-a", "/new-b");
    new Deliveries(after).moveBacklogsOfRemovedTargets();
    drain(after, "/new-b");

    assertThat(idsAt("/new-b")).hasSize(1).isEqualTo(idsAt("/a"));
  }

  @Test
  void aFailureWithinARoundRepeatsNoEventAndHoldsUpNoOther() {
    Ledger ledger = ledger("/a");
    IntStream.range(0, 9).forEach(unused -> causeEvent(ledger));
    IntStream.range(0, 4).forEach(unused -> script.add(Bank.reply(204, "")));
    script.add(Bank.reply(503, ""));

    drain(ledger, "/a");
    assertThat(received).hasSize(5);
    drain(ledger, "/a");
    assertThat(idsAt("/a")).hasSize(9).doesNotHaveDuplicates();
    clock.advance(Duration.ofHours(1));
    drain(ledger, "/a");

    assertThat(idsAt("/a")).hasSize(10).endsWith(idsAt("/a").get(4));
  }

  @Test
  void aBacklogCostsTheLedgerFewWrites() {
    Ledger ledger = ledger("/a");
    IntStream.range(0, 63).forEach(unused -> causeEvent(ledger));
    long before = ledger.read(Tx::serial);

    drain(ledger, "/a");

    assertThat(idsAt("/a")).hasSize(63).doesNotHaveDuplicates();
    assertThat(ledger.read(Tx::serial) - before).isEqualTo(12);
  }
}
