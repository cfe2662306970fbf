package winnow.worker;

import com.uber.m3.tally.RootScopeBuilder;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.temporal.common.reporter.MicrometerClientStatsReporter;
import io.temporal.worker.WorkerFactory;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.query.ScheduledRuns;
import winnow.ledger.store.Brake;
import winnow.ledger.store.LedgerIdentity;
import winnow.monitoring.Monitoring;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;
import winnow.temporal.Schedules;
import winnow.temporal.SearchAttributeSetup;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;

/** A worker on a real Temporal server: its checks at the start, its schedule and its monitoring. */
public final class WorkerService implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerService.class);

  /** Closed last to first. */
  private final Deque<Runnable> closers = new ArrayDeque<>();

  private volatile boolean stopping;

  private WorkerService() {}

  public static WorkerService start(Config config, Map<String, String> environment) {
    WorkerService service = new WorkerService();
    try {
      service.open(config, environment);
      return service;
    } catch (RuntimeException e) {
      service.close();
      throw e;
    }
  }

  private void open(Config config, Map<String, String> environment) {
    Optional<InetSocketAddress> listen = config.listen();
    PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    Ledger ledger = config.openLedger();
    closers.push(ledger::close);
    Engine engine = new Engine(config, ledger, metrics);
    String identity = LedgerCheck.newWorkerIdentity();
    Server server =
        Server.connect(
            environment,
            identity,
            listen.isEmpty()
                ? null
                : new RootScopeBuilder()
                    .reporter(new MicrometerClientStatsReporter(metrics))
                    .reportEvery(com.uber.m3.util.Duration.ofSeconds(1)));
    closers.push(server::close);
    Runs runs = new Runs(server, config.taskQueue());
    LedgerCheck.require(runs, ledger);
    SearchAttributeSetup.register(server);
    listen.ifPresent(
        address ->
            closers.push(
                new Monitoring(address, metrics, ledger, () -> unready(server, ledger))::close));
    Schedules.of(config).forEach(schedule -> schedule.keep(server));
    new ScheduledRuns(ledger).noteSchedule();
    new LedgerIdentity(ledger).register(identity);
    WorkerFactory workers =
        WorkerFactory.newInstance(server.client(), Engine.factoryOptions(config));
    // Time to tell Temporal how the calls ended. A fetch is not waited for: the next worker makes
    // it again.
    closers.push(() -> workers.awaitTermination(3, TimeUnit.SECONDS));
    closers.push(engine::close);
    engine.start(workers);
    // Two workers that start at once both pass the check above, and a ledger can be swapped later.
    engine.every(
        Duration.ofSeconds(2),
        Duration.ofMinutes(1),
        () -> LedgerCheck.objection(runs, ledger).ifPresent(new Brake(ledger)::pull));
    LOG.info(
        "Working on the task queue {} at {}, with the ledger {}.",
        config.taskQueue(),
        server.address(),
        ledger.name());
  }

  private Optional<String> unready(Server server, Ledger ledger) {
    try {
      var unused = new Brake(ledger).reason();
      server.ping();
      return stopping ? Optional.of("Stopping.") : Optional.empty();
    } catch (LedgerException | TemporalException e) {
      return Optional.of(
          e instanceof LedgerException
              ? "The ledger does not answer."
              : "Temporal does not answer.");
    }
  }

  @Override
  public synchronized void close() {
    stopping = true;
    while (!closers.isEmpty()) {
      closers.pop().run();
    }
  }
}
