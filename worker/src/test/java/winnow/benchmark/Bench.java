package winnow.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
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
import winnow.temporal.Server;
import winnow.testing.Database;
import winnow.testing.Programs;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.testing.Workflows;
import winnow.workflows.Visibility;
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
    var unused =
        run("--version"); // The launcher may have to build, which no figure should include.
  }

  /** Starts the worker, and warms it up. */
  void start() throws IOException {
    startCold();
    day(20_000);
  }

  void startCold() throws IOException {
    worker = command("worker").redirectError(site.folder.resolve("worker.log").toFile()).start();
    await()
        .atMost(Workflows.PATIENCE)
        .ignoreExceptions()
        .until(() -> workflows.status(operator()) != null);
  }

  private String operator() {
    return Visibility.operatorId(site.taskQueue);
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

  /** The seconds that a command takes, from the launcher's start to its exit. */
  double time(String... words) {
    return seconds(() -> run(command(words).redirectOutput(ProcessBuilder.Redirect.DISCARD)));
  }

  /** What a command prints. */
  String run(String... words) {
    return run(command(words));
  }

  /** The command must be done, or say that something needs attention. */
  private String run(ProcessBuilder command) {
    try {
      Path errors = site.folder.resolve("command.log");
      Process process = command.redirectError(errors.toFile()).start();
      String out = new String(process.getInputStream().readAllBytes(), UTF_8);
      assertThat(process.waitFor())
          .as("%s: %s", command.command(), Files.readString(errors))
          .isIn(0, 3);
      return out;
    } catch (IOException | InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The seconds that an update of the operator workflow takes. */
  double timeUpdate(String name, Map<String, Object> fields) {
    return timeUpdate(operator(), name, fields);
  }

  double timeUpdate(String workflow, String name, Map<String, Object> fields) {
    Map<String, Object> input = new HashMap<>(fields);
    input.put("by", "the benchmark");
    return seconds(() -> workflows.stub(workflow).update(name, JsonNode.class, input));
  }

  /** The IDs of the collections that wait for a person. */
  List<String> needingAttention() {
    return server
        .client()
        .listExecutions(
            "CollectionState='NeedsAttention' AND ExecutionStatus='Running' AND WorkflowType='CollectionWorkflow'")
        .map(run -> run.getExecution().getWorkflowId())
        .toList();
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
