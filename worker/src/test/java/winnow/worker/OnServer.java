package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import mockwebserver3.MockResponse;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import winnow.temporal.Server;
import winnow.testing.Site;
import winnow.testing.TemporalServer;
import winnow.testing.Workflows;

/** A worker on the real Temporal server, with a task queue, a ledger and a bank of its own. */
@Timeout(240)
abstract class OnServer {
  final TemporalServer temporal = TemporalServer.shared();
  Site site;
  Server server;
  Workflows workflows;
  private WorkerService worker;

  @BeforeEach
  void connect(@TempDir Path folder) {
    site = new Site(folder);
    site.environment.putAll(temporal.environment());
    server = Server.connect(site.environment, "a test", null);
    workflows = new Workflows(server.client(), site.taskQueue);
  }

  @AfterEach
  void disconnect() {
    stopWorker();
    server.close();
    site.close();
  }

  void startWorker() {
    stopWorker();
    worker = WorkerService.start(site.config(), site.environment);
  }

  void stopWorker() {
    if (worker != null) {
      worker.close();
      worker = null;
    }
  }

  /** The next call is processed, and answered once the returned latch is released. */
  CountDownLatch holdNextCall() {
    CountDownLatch release = new CountDownLatch(1);
    site.bank.scripts.add(
        users -> {
          MockResponse reply = site.bank.honest(users);
          release.await();
          return reply;
        });
    return release;
  }

  /** Stops the worker while it is in the call that {@code release} ends. */
  void stopWorkerDuring(CountDownLatch release) {
    WorkerService running = worker;
    Thread stopping = new Thread(this::stopWorker);
    stopping.start();
    eventually(() -> assertThat(running.isStopping()).isTrue());
    release.countDown();
    eventually(() -> assertThat(stopping.isAlive()).isFalse());
  }

  static void eventually(ThrowingRunnable assertion) {
    await().atMost(Workflows.PATIENCE).pollInSameThread().untilAsserted(assertion);
  }

  void awaitCalls(int count) {
    eventually(() -> assertThat(site.bank.calls).hasSize(count));
  }

  /** The IDs of this test's runs that a filter finds, without the operator workflow. */
  List<String> runs(String filter) {
    return server
        .client()
        .listExecutions(
            "TaskQueue='" + site.taskQueue + "' AND WorkflowType!='OperatorWorkflow' AND " + filter)
        .map(run -> run.getExecution().getWorkflowId())
        .toList();
  }

  String firstRunId(String id) {
    return workflows.stub(id).describe().getFirstRunId();
  }

  void resetToStart(String id) {
    temporal.cli(
        "workflow",
        "reset",
        "-w",
        id,
        "-r",
        firstRunId(id),
        "--type",
        "FirstWorkflowTask",
        "--reason",
        "a test");
  }
}
