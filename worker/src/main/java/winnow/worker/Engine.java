package winnow.worker;

import io.micrometer.core.instrument.MeterRegistry;
import io.temporal.common.converter.DataConverterException;
import io.temporal.worker.Worker;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerFactoryOptions;
import io.temporal.worker.WorkerOptions;
import io.temporal.worker.WorkflowImplementationOptions;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.collection.BankActivitiesImpl;
import winnow.collection.CollectionActivitiesImpl;
import winnow.collection.Fetcher;
import winnow.collection.LookupRunner;
import winnow.collection.Sender;
import winnow.config.Config;
import winnow.config.ProviderConfig;
import winnow.events.Notifier;
import winnow.events.Target;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.intake.ListStore;
import winnow.ledger.operator.Decisions;
import winnow.ledger.outbox.Subscriptions;
import winnow.ledger.sending.LookupSchedule;
import winnow.ledger.sending.ReplyRecorder;
import winnow.operator.DebtActivitiesImpl;
import winnow.provider.HttpProvider;
import winnow.provider.Lookup;
import winnow.provider.Protocol;
import winnow.temporal.TemporalException;
import winnow.workflows.Reconciliation;
import winnow.workflows.activity.BankActivities;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.runtime.bank.ReconciliationWorkflowImpl;
import winnow.workflows.runtime.collection.CollectionWorkflowImpl;
import winnow.workflows.runtime.collection.DailyCollectionWorkflowImpl;
import winnow.workflows.runtime.collection.LookupWorkflowImpl;
import winnow.workflows.runtime.collection.RetryCollectionWorkflowImpl;
import winnow.workflows.runtime.lake.ArchiveWorkflowImpl;
import winnow.workflows.runtime.operator.DebtWorkflowImpl;
import winnow.workflows.runtime.operator.OperatorWorkflowImpl;

/** The wiring of a worker, on a real server or an embedded one, and the order in which it stops. */
final class Engine implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Engine.class);

  /** How long a stop may take beyond {@code provider.timeout}. */
  private static final Duration STOP_MARGIN = Duration.ofSeconds(15);

  /** About 60 MiB of heap. */
  private static final int CACHED_IDS = 300_000;

  /** What a worker has unless it only archives. */
  private record Collecting(
      Sender sender,
      @Nullable LookupRunner lookups,
      CollectionActivities activities,
      BankActivities bank,
      int slots) {}

  private final Config config;
  private final Ledger ledger;
  private final @Nullable Collecting collecting;
  private final @Nullable Notifier notifier;
  private final ScheduledExecutorService heartbeats = Executors.newScheduledThreadPool(2);
  private final ScheduledExecutorService background = Executors.newScheduledThreadPool(4);
  private @Nullable WorkerFactory factory;
  private volatile boolean stopping;

  /** Reads all the settings that a worker needs, so that a bad one stops the start. */
  Engine(Config config, Ledger ledger, MeterRegistry metrics) {
    this.config = config;
    this.ledger = ledger;
    new LedgerBinding(ledger).require();
    collecting = config.collects() ? collecting(metrics) : null;
    List<Target> targets = config.targets();
    notifier = targets.isEmpty() ? null : new Notifier(ledger, targets);
  }

  private Collecting collecting(MeterRegistry metrics) {
    ProviderConfig settings = config.provider();
    Protocol protocol = settings.protocol();
    HttpProvider provider =
        new HttpProvider(
            settings.endpoint(config.secrets()),
            protocol,
            settings.keyHeader(),
            config.secrets(),
            config.clock());
    Sender sender = new Sender(ledger, protocol, provider, settings.concurrency(), metrics);
    Lookup lookup = protocol.lookup();
    LookupRunner lookups =
        lookup == null
            ? null
            : new LookupRunner(
                new LookupSchedule(ledger, lookup),
                provider.lookupClient(lookup, config.policy().timeout(), sender.permits()),
                sender,
                metrics);
    ListStore lists = new ListStore(ledger, config.entryRules());
    Fetcher fetcher = new Fetcher(lists, config.source().orElse(null));
    CollectionActivities activities =
        new CollectionActivitiesImpl(
            lists, new Decisions(ledger, protocol), sender, lookups, fetcher, heartbeats);
    // More slots than connections, so that none stands idle while Temporal hands over a task.
    return new Collecting(
        sender,
        lookups,
        activities,
        new BankActivitiesImpl(
            ledger,
            fetcher,
            config.statements().orElse(null),
            config
                .bank()
                .inbox()
                .<Supplier<Reconciliation>>map(inbox -> () -> inbox.take(ledger))
                .orElse(null),
            heartbeats),
        2 * settings.concurrency() + Fetcher.MOST_AT_ONCE);
  }

  /**
   * A cached run holds a thread and a batch of IDs. One that drops out of the cache is replayed.
   */
  static WorkerFactoryOptions factoryOptions(Config config) {
    int runs = Math.min(600, CACHED_IDS / config.policy().batchSize());
    return WorkerFactoryOptions.newBuilder()
        .setWorkflowCacheSize(runs)
        .setMaxWorkflowThreadCount(runs + 100)
        .build();
  }

  /** {@code moreActivities} are those that need a real Temporal server. */
  void start(WorkerFactory workers, Object... moreActivities) {
    factory = workers;
    new LedgerBinding(ledger).join();
    Subscriptions.store(ledger);
    Worker worker =
        workers.newWorker(
            config.taskQueue(),
            WorkerOptions.newBuilder()
                .setMaxConcurrentActivityExecutionSize(collecting == null ? 2 : collecting.slots())
                // Each may hold a list of 2 MiB, several times over.
                .setMaxConcurrentWorkflowTaskExecutionSize(8)
                .setMaxHeartbeatThrottleInterval(Duration.ofSeconds(5))
                .setAllowActivityHeartbeatDuringShutdown(true)
                // A busy two-core machine can hold a workflow thread up for longer than the default
                // second.
                .setDefaultDeadlockDetectionTimeout(8000)
                .build());
    // Input that is not JSON at all would otherwise fail the workflow's task for ever.
    WorkflowImplementationOptions options =
        WorkflowImplementationOptions.newBuilder()
            .setFailWorkflowExceptionTypes(DataConverterException.class)
            .build();
    worker.registerWorkflowImplementationTypes(
        options, OperatorWorkflowImpl.class, ArchiveWorkflowImpl.class);
    worker.registerActivitiesImplementations(moreActivities);
    if (notifier != null) {
      notifier.start();
    }
    if (collecting != null) {
      Sender sender = collecting.sender();
      worker.registerWorkflowImplementationTypes(
          options,
          CollectionWorkflowImpl.class,
          LookupWorkflowImpl.class,
          DailyCollectionWorkflowImpl.class,
          ReconciliationWorkflowImpl.class,
          RetryCollectionWorkflowImpl.class,
          DebtWorkflowImpl.class);
      worker.registerActivitiesImplementations(
          collecting.activities(), collecting.bank(), new DebtActivitiesImpl(ledger));
      every(Duration.ofSeconds(1), Duration.ofSeconds(1), () -> RetryPlans.expire(ledger));
      every(
          Duration.ofSeconds(10),
          Duration.ofSeconds(30),
          () -> new Reconciler(ledger, line -> {}).finishAbandoned());
      every(
          Duration.ofSeconds(1),
          Duration.ofSeconds(1),
          () -> {
            sender.recordUnstoredReplies();
            new ReplyRecorder(ledger).sweep();
          });
    }
    workers.start();
    overdueLookups()
        .ifPresent(
            overdue -> every(Duration.ofSeconds(2), Duration.ofSeconds(2), overdue::startIfAny));
  }

  /** Empty unless {@code provider.lookup} is set and the worker runs. */
  Optional<OverdueLookups> overdueLookups() {
    LookupRunner lookups = collecting == null ? null : collecting.lookups();
    return lookups == null || factory == null
        ? Optional.empty()
        : Optional.of(new OverdueLookups(lookups, factory.getWorkflowClient(), config.taskQueue()));
  }

  /**
   * Repeats a background task, even after it fails. An outage is logged by the activities that it
   * stops.
   */
  void every(Duration first, Duration period, Runnable task) {
    var unused =
        background.scheduleWithFixedDelay(
            () -> {
              try {
                task.run();
              } catch (LedgerException | TemporalException e) {
                LOG.debug("A background task failed: {}", e.getMessage());
              } catch (RuntimeException e) {
                LOG.error("A fault in Winnow. The background task will run again.", e);
              }
            },
            first.toMillis(),
            period.toMillis(),
            TimeUnit.MILLISECONDS);
  }

  /** Whether it has stopped taking tasks and claims. Calls may still be in flight. */
  boolean isStopping() {
    return stopping;
  }

  /** Takes no new claims, lets calls in flight finish, and stores their replies. */
  void stopSending() {
    long deadline = System.nanoTime() + config.policy().timeout().plus(STOP_MARGIN).toNanos();
    if (collecting != null) {
      collecting.sender().stop();
    }
    if (factory != null) {
      factory.shutdown();
      factory = null;
      stopping = true;
      if (collecting != null) {
        collecting.sender().awaitCalls(Duration.ofNanos(deadline - System.nanoTime()));
        storeRepliesBy(collecting.sender(), deadline);
      }
    }
  }

  @Override
  public void close() {
    stopSending();
    background.shutdownNow();
    heartbeats.shutdownNow();
    if (notifier != null) {
      notifier.close();
    }
  }

  private static void storeRepliesBy(Sender sender, long deadline) {
    while (true) {
      try {
        sender.recordUnstoredReplies();
        return;
      } catch (LedgerException e) {
        if (System.nanoTime() > deadline) {
          LOG.error(
              "{} Replies were not stored, and their batches will be in doubt. The lines above give each verdict.",
              e.getMessage());
          return;
        }
        LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(200));
      }
    }
  }
}
