package winnow.testing;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Supplier;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import winnow.workflows.format.Json;

/**
 * Makes a {@link Bank} answer later: a call gets "CREATED", and a look-up by its key the result.
 */
public final class LaterBank implements AutoCloseable {
  /** The keys of the calls that have arrived, with the results of those that were processed. */
  private final Map<String, Optional<String>> results = new ConcurrentHashMap<>();

  public final List<String> lookups = new CopyOnWriteArrayList<>();

  /** What a look-up of a processed call gets in place of its result, or null for the result. */
  public volatile Supplier<MockResponse> insteadOfResult = () -> null;

  /** Gives a call's reply. It calls {@code process} unless the call is lost on its way. */
  public volatile Script script = (process) -> process.get();

  @FunctionalInterface
  public interface Script {
    MockResponse answer(Supplier<MockResponse> process) throws InterruptedException;
  }

  private final MockWebServer server = new MockWebServer();
  private final Bank bank;

  /** Points the site's configuration at this provider. */
  public LaterBank(Site site) throws IOException {
    this.bank = site.bank;
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) throws InterruptedException {
            return request.getMethod().equals("GET")
                ? lookUp(request.getTarget().substring(1))
                : call(Json.read(request.getBody().utf8()));
          }
        });
    server.start(InetAddress.getLoopbackAddress(), 0);
    site.set("provider.url", "http://127.0.0.1:" + server.getPort() + "/")
        .set("provider.request", "{key: $key, user_ids: map(.user_id)}")
        .set("provider.reply.submitted", ".status == \"CREATED\"")
        .set("provider.lookup.url", "$key")
        .set(
            "provider.lookup.reply",
            Map.of(
                "submitted",
                ".[0].status == \"CREATED\"",
                "accepted",
                ".[0].status == \"Success\"",
                "refused",
                ".[0].status == \"Error\"",
                "rejected",
                "{user_id: .[0].user_ids_with_error[]}",
                "others",
                "not_charged"));
  }

  public static MockResponse created() {
    return Bank.reply(201, "{\"status\": \"CREATED\"}");
  }

  /** Whether the call with this key was processed, or is about to be. */
  public boolean has(String key) {
    return results.containsKey(key);
  }

  private MockResponse call(JsonNode request) throws InterruptedException {
    String key = request.path("key").asText();
    List<String> users = request.path("user_ids").valueStream().map(JsonNode::asText).toList();
    results.put(key, Optional.empty());
    bank.calls.add(users);
    MockResponse reply =
        script.answer(
            () -> {
              results.put(key, Optional.of(bank.process(users)));
              return created();
            });
    results.remove(key, Optional.empty());
    return reply;
  }

  private MockResponse lookUp(String key) {
    lookups.add(key);
    return results
        .getOrDefault(key, Optional.empty())
        .map(result -> Objects.requireNonNullElse(insteadOfResult.get(), Bank.reply(200, result)))
        .orElse(Bank.reply(404, ""));
  }

  @Override
  public void close() {
    server.close();
  }
}
