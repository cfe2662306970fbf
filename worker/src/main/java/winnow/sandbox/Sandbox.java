package winnow.sandbox;

import com.fasterxml.jackson.databind.JsonNode;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import winnow.workflows.format.Json;

/**
 * A provider, a source and a bank to try Winnow on, on loopback. It counts every charge, and moves
 * no money.
 */
public final class Sandbox implements AutoCloseable {
  private static final List<String> REASONS =
      List.of("insufficient funds", "account closed", "no mandate");
  private static final List<String> PRICES = List.of("9.90", "19.90", "49.00");
  private static final int BAD_EVERY = 1500;

  private final HttpServer http;
  private final ExecutorService threads = Executors.newCachedThreadPool();
  private final List<String> due = new ArrayList<>();
  private final Map<String, String> bad = new HashMap<>(Map.of("1", "account closed"));
  private final SandboxBank bank = new SandboxBank();

  /** The calls whose results come later, by their keys. */
  private final Map<String, JsonNode> submitted = new HashMap<>();

  private final Map<String, Object> results = new HashMap<>();
  private long calls;

  /** Port 0 is any free one. The same users are due every day, and user 1 is always refused. */
  public Sandbox(int port, int users) {
    Random random = new Random(1);
    for (int at = 0; at < users; at++) {
      due.add(new UUID(random.nextLong(), random.nextLong()).toString());
      if (at % BAD_EVERY == BAD_EVERY - 1) {
        bad.put(due.get(at), REASONS.get(bad.size() % REASONS.size()));
      }
    }
    try {
      http = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
    } catch (IOException e) {
      throw new UncheckedIOException(
          "The sandbox cannot listen on port " + port + ": " + e.getMessage(), e);
    }
    serve("/get-list-of-user-ids", (query, body) -> due);
    serve("/debts", (query, body) -> debts(query));
    serve("/statement", (query, body) -> statement());
    serve("/process-user-ids", (query, body) -> answerAtOnce(body));
    serve("/submit-user-ids", (query, body) -> submit(body));
    serve("/result", (query, body) -> result(query.replaceFirst("^key=", "")));
    serve("/summary", (query, body) -> summary());
    http.setExecutor(threads);
    http.start();
  }

  public String url() {
    return "http://127.0.0.1:" + http.getAddress().getPort();
  }

  private void serve(String path, BiFunction<String, JsonNode, Object> answer) {
    http.createContext(
        path,
        exchange -> {
          try (exchange) {
            Object reply =
                answer.apply(
                    Objects.toString(exchange.getRequestURI().getQuery(), ""),
                    Json.MAPPER.readTree(exchange.getRequestBody()));
            byte[] body = Json.MAPPER.writeValueAsBytes(reply);
            exchange.getResponseHeaders().set("Content-Type", "application/json");
            exchange.sendResponseHeaders(reply instanceof BadGateway ? 502 : 200, body.length);
            exchange.getResponseBody().write(body);
          }
        });
  }

  /**
   * The same users with amounts, and with references that differ for each {@code date=} of the
   * query.
   */
  private List<Debt> debts(String query) {
    String date = query.replaceAll("\\D", "");
    return IntStream.range(0, due.size())
        .mapToObj(
            at ->
                new Debt(
                    due.get(at),
                    "inv-" + date + "-" + (at + 1),
                    PRICES.get(at % PRICES.size()),
                    "EUR"))
        .toList();
  }

  private record Debt(String userId, String reference, String amount, String currency) {}

  private synchronized List<SandboxBank.Line> statement() {
    return bank.statement();
  }

  private record BadGateway(String message) {}

  /** A call with an entry whose field {@code sandbox} is {@code doubt} loses its reply. */
  private Object answerAtOnce(JsonNode request) {
    Object reply = process(request);
    return request.findValuesAsText("sandbox").contains("doubt")
        ? new BadGateway("Bad Gateway")
        : reply;
  }

  /** Takes {@code user_ids} or {@code debits}. All or nothing: one bad user fails the call. */
  private synchronized Object process(JsonNode request) {
    calls++;
    List<JsonNode> debits =
        request.path(request.has("debits") ? "debits" : "user_ids").valueStream().toList();
    List<JsonNode> users =
        debits.stream().map(debit -> debit.isObject() ? debit.path("user_id") : debit).toList();
    List<JsonNode> named = users.stream().filter(user -> bad.containsKey(user.asText())).toList();
    if (users.isEmpty() || !named.isEmpty()) {
      Map<String, String> reasons = new TreeMap<>();
      named.forEach(user -> reasons.put(user.asText(), bad.get(user.asText())));
      return Map.of("status", "Error", "user_ids_with_error", named, "reasons", reasons);
    }
    debits.forEach(bank::charge);
    return Map.of("status", "Success");
  }

  /** Takes a call with a {@code key}, and gives no result yet. A repeated key is taken once. */
  private synchronized Object submit(JsonNode request) {
    String key = request.path("key").asText();
    if (key.isEmpty()) {
      return Map.of("status", "Error", "message", "The request has no key.");
    }
    if (!results.containsKey(key)) {
      submitted.putIfAbsent(key, request);
    }
    return Map.of("status", "Submitted");
  }

  /** The first look-up of a call starts its processing, and the later ones get the result. */
  private synchronized Object result(String key) {
    JsonNode request = submitted.remove(key);
    if (request == null) {
      return results.getOrDefault(key, Map.of("status", "NotFound"));
    }
    results.put(key, process(request));
    return Map.of("status", "Submitted");
  }

  public record Summary(long calls, long charged, long returned, long chargedTwice) {}

  public synchronized Summary summary() {
    return bank.summary(calls);
  }

  @Override
  public void close() {
    http.stop(0);
    threads.shutdownNow();
  }
}
