package winnow.worker;

import com.google.common.util.concurrent.Uninterruptibles;
import com.uber.m3.tally.RootScopeBuilder;
import com.uber.m3.tally.Scope;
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
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.config.Config;
import winnow.config.ContainerStorage;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerIdentity;
import winnow.ledger.control.RestoreWatch;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.WriteProbe;
import winnow.ledger.operator.Migration;
import winnow.ledger.query.ScheduledRuns;
import winnow.ledger.shortfall.Shortfalls;
import winnow.monitoring.Monitoring;
import winnow.operations.Terminations;
import winnow.operations.health.Announcer;
import winnow.operations.health.Health;
import winnow.operations.health.HealthReport;
import winnow.operator.OperatorActivitiesImpl;
import winnow.operator.OperatorKeeper;
import winnow.operator.OperatorPages;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;
import winnow.temporal.Schedules;
import winnow.temporal.SearchAttributeSetup;
import winnow.temporal.Server;
import winnow.temporal.ServerVersion;
import winnow.temporal.TemporalException;
import winnow.workflows.activity.OperatorActivities;

/** A worker on a real Temporal server: its checks at the start, its schedule and its monitoring. */
public final class WorkerService implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(WorkerService.class);

  /** Closed last to first. */
  private final Deque<Runnable> closers = new ArrayDeque<>();

  private final CountDownLatch stopRequested = new CountDownLatch(1);

  /** Null until the worker takes tasks. */
  private volatile @Nullable Engine started;

  /** Starts a worker, and returns it once it takes tasks. */
  public static WorkerService start(Config config, Map<String, String> environment) {
    WorkerService service = new WorkerService();
    service.open(config, environment);
    return service;
  }

  /**
   * Returns once the worker takes tasks, or {@link #close} was called. It waits for a Temporal
   * server that is down, and throws for anything that waiting would not fix.
   */
  public synchronized void open(Config config, Map<String, String> environment) {
    try {
      openInOrder(config, environment);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void openInOrder(Config config, Map<String, String> environment) {
    Optional<InetSocketAddress> listen = config.listen();
    PrometheusMeterRegistry metrics = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    ContainerStorage.requireLasting(config.ledgerUrl(), environment);
    Ledger ledger = Migration.open(config.ledgerUrl(), config.policy(), config.clock());
    closers.push(ledger::close);
    RestoreWatch restores = RestoreWatch.start(ledger);
    Engine engine = new Engine(config, ledger, metrics);
    Optional<ArchiveWorker> archive =
        config.lake().map(lake -> new ArchiveWorker(config, lake, ledger, metrics));
    archive.ifPresent(lake -> closers.push(lake::close));
    String identity = LedgerCheck.newWorkerIdentity();
    Server server = Server.open(environment, identity, listen.isEmpty() ? null : sdk(metrics));
    closers.push(server::close);
    TemporalWatch watch = new TemporalWatch(server);
    closers.push(watch::close);
    WriteProbe probe = new WriteProbe(ledger);
    Runs runs = new Runs(server, config.taskQueue());
    Health health = new Health(config, ledger);
    listen.ifPresent(
        address ->
            closers.push(
                new Monitoring(
                        address,
                        metrics,
                        ledger,
                        () -> health.check(() -> runs),
                        () -> unready(probe, watch))
                    ::close));

    if (!onceTemporalAnswers(watch, () -> setUpTemporal(config, runs, ledger))) {
      return;
    }
    new ScheduledRuns(ledger).noteSchedule();
    new LedgerIdentity(ledger).register(identity);
    WorkerFactory workers =
        WorkerFactory.newInstance(server.client(), Engine.factoryOptions(config));
    // Time to tell Temporal how the calls ended. A fetch is not waited for: the next worker makes
    // it again.
    closers.push(() -> workers.awaitTermination(3, TimeUnit.SECONDS));
    closers.push(engine::close);
    OperatorActivities operator = new OperatorActivitiesImpl(config, ledger, runs);
    Terminations terminations = new Terminations(ledger, runs);
    // Before any task is taken, for a parent that was terminated while no worker ran.
    if (!onceTemporalAnswers(watch, terminations::cancelUnsentBatches)) {
      return;
    }
    archive.ifPresent(lake -> lake.register(workers));
    engine.start(workers, operator);
    engine.every(Duration.ofSeconds(1), Duration.ofSeconds(2), terminations::cancelUnsentBatches);
    engine.every(Duration.ZERO, Duration.ofMillis(250), restores::look);
    OperatorKeeper keeper = new OperatorKeeper(server, config.taskQueue());
    Announcer announcer = new Announcer(ledger);
    engine.every(
        Announcer.LOOK_EVERY,
        Announcer.LOOK_EVERY,
        () -> {
          if (announcer.skipsThisLook()) {
            return;
          }
          HealthReport report = health.check(() -> runs);
          try {
            announcer.look(report);
          } finally { // The page must show a ledger that cannot be written, too.
            keeper.keepShowing(OperatorPages.of(report, config.today()));
          }
        });
    engine.every(Duration.ofMinutes(1), Duration.ofMinutes(1), new Shortfalls(ledger)::tidy);
    // Two workers that start at once both pass the first check, and a ledger can be swapped later.
    engine.every(
        Duration.ofSeconds(2),
        Duration.ofMinutes(1),
        () -> LedgerCheck.whyWrongLedger(runs, ledger).ifPresent(new Brake(ledger)::pull));
    watch.restoreWith(() -> SearchAttributeSetup.register(server));
    Schedules.of(config).forEach(schedule -> watch.restoreWith(() -> schedule.restore(server)));
    watch.start();
    started = engine;
    closers.push(
        () ->
            LOG.info(
                "Stopping once the calls in flight have ended, in at most {} s. A kill before then leaves their batches in doubt.",
                config.policy().timeout().toSeconds() + 20));
    LOG.info(
        "Working on the task queue {} at {}, with the ledger {}.",
        config.taskQueue(),
        server.address(),
        ledger.name());
  }

  private static Scope sdk(PrometheusMeterRegistry metrics) {
    return new RootScopeBuilder()
        .reporter(new MicrometerClientStatsReporter(metrics))
        .reportEvery(com.uber.m3.util.Duration.ofSeconds(1));
  }

  /** Safe to repeat, since it starts again if Temporal goes down halfway. */
  private static void setUpTemporal(Config config, Runs runs, Ledger ledger) {
    Server server = runs.server();
    server.ping();
    ServerVersion.of(server).tooOld().ifPresent(LOG::warn);
    LedgerCheck.require(runs, ledger);
    SearchAttributeSetup.register(server);
    Schedules.of(config).forEach(schedule -> schedule.sync(server));
    new OperatorKeeper(server, config.taskQueue()).startOrWake("a worker has started");
  }

  /**
   * Runs {@code setUp} until Temporal answers it. Returns false if the worker was stopped first.
   */
  private boolean onceTemporalAnswers(TemporalWatch watch, Runnable setUp) {
    do {
      try {
        setUp.run();
        watch.worked();
        return stopRequested.getCount() > 0;
      } catch (TemporalException e) {
        if (!Server.isTemporary(e)) {
          throw e;
        }
        watch.failed(e);
      }
    } while (!Uninterruptibles.awaitUninterruptibly(stopRequested, 1, TimeUnit.SECONDS));
    return false;
  }

  boolean isStopping() {
    Engine engine = started;
    return engine != null && engine.isStopping();
  }

  /** The probe is open to anybody, so its answers name no address and no file. */
  private Optional<String> unready(WriteProbe probe, TemporalWatch watch) {
    if (isStopping()) {
      return Optional.of("Stopping.");
    } else if (watch.problem().isPresent()) {
      return Optional.of("Temporal cannot be used. The worker's log says why.");
    } else if (started == null) {
      return Optional.of("Starting.");
    }
    return probe.problem().map(why -> "The ledger cannot be written.");
  }

  /** Lets calls in flight finish. If the worker is still starting, that ends first. */
  @Override
  public void close() {
    stopRequested.countDown();
    synchronized (this) {
      while (!closers.isEmpty()) {
        closers.pop().run();
      }
    }
  }
}
