package winnow.benchmark;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.RequestBody;
import okhttp3.Response;
import okio.ByteString;
import winnow.collection.Sender;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.ListStore;
import winnow.provider.Answer;
import winnow.provider.Provider;
import winnow.provider.Reply;
import winnow.provider.Verdict;
import winnow.temporal.Server;
import winnow.testing.Database;
import winnow.testing.Programs;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.testing.Workflows;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;

/** A worker in a JVM of its own with a 256 MiB heap, started by the launcher, and a bank for it. */
final class Bench implements AutoCloseable {
  static final int CONCURRENCY = 8;
  private static final int BATCH_SIZE = 500;
  private static final Random RANDOM = new Random(1);

  final Site site;
  final Workflows workflows;
  private final Server server;
  private Process worker;

  Bench(TemporalServer temporal, Path parent, Database database) throws IOException {
    site = new Site(Files.createTempDirectory(parent, "site"));
    site.environment.putAll(temporal.environment());
    site.environment.put("JAVA_OPTS", "-Xmx256m");
    site.set("provider.concurrency", CONCURRENCY)
        .set("ledger.url", database.create(site.folder))
        .set("monitoring.listen", "127.0.0.1:" + Programs.freePort());
    server = Server.connect(site.environment, "the benchmark", null);
    workflows = new Workflows(server.client(), site.taskQueue);
  }

  /** Starts the worker, and warms it up. */
  void start() throws IOException {
    worker = command("worker").redirectError(site.folder.resolve("worker.log").toFile()).start();
    day(20_000);
  }

  static List<String> users(int count) {
    return Stream.generate(() -> new UUID(RANDOM.nextLong(), RANDOM.nextLong()).toString())
        .limit(count)
        .toList();
  }

  /** New users, of whom one in a hundred is refused. So nearly every batch takes two calls. */
  List<String> makeDue(int count) {
    List<String> users = users(count);
    site.bank.due = Json.write(users);
    site.bank.charges.clear();
    site.bank.calls.clear();
    site.bank.bad.clear();
    IntStream.range(0, count / 100).forEach(at -> site.bank.bad.add(users.get(at * 100)));
    return users;
  }

  /** The seconds that a daily run takes. */
  double day(int count) {
    makeDue(count);
    double seconds = seconds(() -> workflows.result(workflows.daily(null)));
    assertThat(site.bank.charges.size()).isEqualTo(count - count / 100);
    assertThat(Set.copyOf(site.bank.charges.values())).containsOnly(1);
    return seconds;
  }

  /** The same calls from a bare loop, which remembers nothing. */
  double floor(int count) {
    List<String> users = makeDue(count);
    OkHttpClient http = new OkHttpClient();
    ExecutorService lines = Executors.newFixedThreadPool(CONCURRENCY);
    try {
      return seconds(
          () ->
              IntStream.range(0, count / BATCH_SIZE)
                  .mapToObj(
                      at ->
                          CompletableFuture.runAsync(
                              () ->
                                  send(
                                      http,
                                      new ArrayList<>(
                                          users.subList(at * BATCH_SIZE, (at + 1) * BATCH_SIZE))),
                              lines))
                  .toList()
                  .forEach(CompletableFuture::join));
    } finally {
      lines.shutdown();
    }
  }

  private void send(OkHttpClient http, List<String> batch) {
    Request request =
        new Request.Builder()
            .url(site.bank.url())
            .header("Connection", "close")
            .post(RequestBody.create(Json.write(Map.of("user_ids", batch)), null))
            .build();
    try (Response response = http.newCall(request).execute()) {
      if (batch.removeAll(
          Json.read(response.body().string())
              .path("user_ids_with_error")
              .valueStream()
              .map(JsonNode::asText)
              .collect(toSet()))) {
        send(http, batch);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Collects a million new users on each of the days before today, through the real ledger and
   * sender.
   */
  void age(int days) {
    Config config = site.config();
    for (int ago = days; ago > 0; ago--) {
      Clock then = Clock.offset(config.clock(), Duration.ofDays(-ago));
      try (Ledger ledger = Ledger.open(config.ledgerUrl(), config.policy(), then)) {
        Provider accepting =
            () ->
                attempt ->
                    new Answer(
                        new Verdict.Accepted(), new Reply(200, ByteString.EMPTY), then.instant());
        Sender sender =
            new Sender(
                ledger, config.provider().protocol(), accepting, 1, new SimpleMeterRegistry());
        BatchRef list =
            new ListStore(ledger, config.entryRules())
                .store(
                    new ListOrigin(
                        UUID.randomUUID().toString(),
                        "aged-" + ago,
                        null,
                        then.instant(),
                        then.instant(),
                        null,
                        false),
                    true,
                    due ->
                        element ->
                            users(1_000_000)
                                .forEach(user -> element.accept(TextNode.valueOf(user))))
                .batch();
        IntStream.rangeClosed(1, list.last())
            .forEach(
                number ->
                    assertThat(sender.send(list.batch(number))).isInstanceOf(Step.Done.class));
      }
    }
  }

  /** The seconds that a command takes, from the launcher's start to its exit. */
  double time(String... words) {
    return seconds(
        () -> Programs.run(command(words).redirectOutput(ProcessBuilder.Redirect.DISCARD)));
  }

  private ProcessBuilder command(String... words) {
    ProcessBuilder command =
        new ProcessBuilder(
            new ArrayList<>(List.of(Path.of("../winnow").toAbsolutePath().toString())));
    command.command().addAll(List.of(words));
    command.environment().putAll(site.environment);
    return command.directory(site.folder.toFile());
  }

  double scrape() {
    Request request =
        new Request.Builder()
            .url("http://127.0.0.1:" + site.config().listen().orElseThrow().getPort() + "/metrics")
            .build();
    OkHttpClient http = new OkHttpClient();
    return seconds(
        () ->
            assertThatCode(() -> http.newCall(request).execute().body().bytes())
                .doesNotThrowAnyException());
  }

  static double seconds(Runnable work) {
    long start = System.nanoTime();
    work.run();
    return (System.nanoTime() - start) / 1e9;
  }

  @Override
  public void close() {
    if (worker != null) {
      worker.destroy();
      worker.onExit().join();
    }
    server.close();
    site.close();
  }
}
