package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import io.grpc.Status;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import okhttp3.OkHttpClient;
import okhttp3.Request;
import okhttp3.Response;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import winnow.temporal.Gateway;
import winnow.temporal.SearchAttributeSetup;
import winnow.testing.Programs;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.testing.Workflows;

/** A Temporal server that is down at the start, comes back empty, or gives the worker no tasks. */
@Timeout(240)
class TemporalOutageTest {
  @AutoClose Site site;
  private final WorkerService worker = new WorkerService();
  private final int port = Programs.freePort();

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site = new Site(folder).set("monitoring.listen", "127.0.0.1:" + port);
  }

  @AfterEach
  void stop() {
    worker.close();
  }

  private CompletableFuture<Void> startWorker() {
    return CompletableFuture.runAsync(
        () -> worker.open(site.config(), site.environment), task -> new Thread(task).start());
  }

  private void awaitProbe(String path, String answer) {
    Request request = new Request.Builder().url("http://127.0.0.1:" + port + path).build();
    await()
        .atMost(Workflows.PATIENCE)
        .ignoreException(ConnectException.class)
        .untilAsserted(
            () -> {
              try (Response response = new OkHttpClient().newCall(request).execute()) {
                assertThat(response.code() + " " + response.body().string()).startsWith(answer);
              }
            });
  }

  @Test
  void aWorkerThatWaitsForTemporalIsAliveAndNotReadyAndCanBeStopped() {
    CompletableFuture<Void> started = startWorker();

    awaitProbe("/ready", "503 Temporal cannot be used");
    awaitProbe("/health", "200");
    assertThat(started).isNotDone();

    worker.close();
    assertThat(started).succeedsWithin(Workflows.PATIENCE);
  }

  @Test
  void aWorkerStartsOnceTemporalAnswersAndRestoresWhatAWipedServerLost() {
    site.set("schedule.cron", "0 9 29 2 *");
    try (TemporalServer temporal = new TemporalServer()) {
      site.environment.putAll(temporal.environment());
      temporal.close();
      CompletableFuture<Void> started = startWorker();
      awaitProbe("/ready", "503 Temporal cannot be used");

      temporal.start();
      assertThat(started).succeedsWithin(Workflows.PATIENCE);
      awaitProbe("/ready", "200");

      temporal.close(); // It keeps everything in memory.
      awaitProbe("/ready", "503 Temporal cannot be used");
      temporal.start();
      awaitProbe("/ready", "200");

      assertThat(temporal.cli("operator", "search-attribute", "list"))
          .contains(SearchAttributeSetup.NAMES);
      assertThat(temporal.cli("schedule", "describe", "-s", "winnow-" + site.taskQueue))
          .contains("DailyCollectionWorkflow");
      worker.close();
    }
  }

  @Test
  void aWorkerWhosePollsAreRefusedIsNotReady() throws IOException {
    try (Gateway gateway = new Gateway()) {
      gateway.rule =
          (method, headers, answer) ->
              method.startsWith("Poll") && Gateway.refuse(answer, Status.PERMISSION_DENIED);
      site.environment.putAll(gateway.environment());

      startWorker().join();

      awaitProbe("/ready", "503 Temporal cannot be used");
      worker.close();
    }
  }
}
