package winnow.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.UnaryOperator;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import mockwebserver3.SocketEffect;
import winnow.workflows.format.Json;

/** A provider and a source on a real socket. It keeps its own count of every charge. */
public final class Bank implements AutoCloseable {
  /** What one call gets. It may use {@link Bank#honest}, and may block. */
  @FunctionalInterface
  public interface Script {
    MockResponse answer(List<String> users) throws InterruptedException;
  }

  public final Set<String> bad = ConcurrentHashMap.newKeySet();
  public final Map<String, Integer> charges = new ConcurrentHashMap<>();
  public final List<List<String>> calls = new CopyOnWriteArrayList<>();
  public final List<String> fetches = new CopyOnWriteArrayList<>();

  /** The next calls take these in turn. After that the bank is honest. */
  public final Queue<Script> scripts = new ConcurrentLinkedQueue<>();

  /** The source's body. */
  public volatile String due = "[]";

  /** The source's body for a path, where it depends on the date. */
  public volatile UnaryOperator<String> dueAt = target -> due;

  /** The source answers once this is released. */
  public volatile CountDownLatch sourceIsHeld = new CountDownLatch(0);

  /** How long each call takes. */
  public volatile Duration latency = Duration.ZERO;

  private final MockWebServer server = new MockWebServer();

  public Bank() {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
            if (request.getMethod().equals("GET")) {
              fetches.add(request.getTarget());
              sourceIsHeld.await();
              return reply(200, dueAt.apply(request.getTarget()));
            }
            List<String> users =
                Json.read(request.getBody().utf8())
                    .path("user_ids")
                    .valueStream()
                    .map(JsonNode::asText)
                    .toList();
            Script script = scripts.poll();
            calls.add(users);
            MockResponse reply = script == null ? honest(users) : script.answer(users);
            return reply
                .newBuilder()
                .headersDelay(latency.toMillis(), TimeUnit.MILLISECONDS)
                .build();
          }
        });
    try {
      server.start(InetAddress.getLoopbackAddress(), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String url() {
    return "http://127.0.0.1:" + server.getPort();
  }

  /** All or nothing. */
  public MockResponse honest(List<String> users) {
    return reply(200, process(users));
  }

  /** Charges the users unless one is bad, and returns the body that says so. */
  public String process(List<String> users) {
    List<String> named = users.stream().filter(bad::contains).toList();
    if (!named.isEmpty()) {
      return Json.write(Map.of("status", "Error", "user_ids_with_error", named));
    }
    users.forEach(user -> charges.merge(user, 1, Integer::sum));
    return "{\"status\": \"Success\"}";
  }

  /** The next call is processed, and its reply is lost. */
  public void loseNextReply() {
    scripts.add(
        users -> {
          honest(users);
          return dropped();
        });
  }

  public static MockResponse reply(int status, String body) {
    return new MockResponse.Builder().code(status).body(body).build();
  }

  public static MockResponse dropped() {
    return new MockResponse.Builder()
        .onResponseStart(SocketEffect.ShutdownConnection.INSTANCE)
        .build();
  }

  @Override
  public void close() {
    server.close();
  }
}
