package winnow.worker;

import io.micrometer.core.instrument.MeterRegistry;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import winnow.config.Config;
import winnow.config.LakeConfig;
import winnow.lake.ArchiveActivitiesImpl;
import winnow.lake.Lake;
import winnow.ledger.archive.ArchiveLog;
import winnow.ledger.db.Ledger;
import winnow.operations.health.ArchiveChecks;
import winnow.workflows.activity.ArchiveActivities;

/** The part of a worker that fills the lake. It has its own task queue, slots and threads. */
final class ArchiveWorker implements AutoCloseable {
  /** A copy holds a row group, a fetch and a few pages. The rest of the heap is for collections. */
  private static final long HEAP_FOR_A_SLOT = 80 << 20;

  private static final int FEWEST_SLOTS = 2;
  private static final int MOST_SLOTS = 8;

  private final String taskQueue;
  private final ArchiveActivitiesImpl activities;

  /**
   * Reads all the lake's settings, so that a bad one stops the start. It connects to nothing yet.
   */
  ArchiveWorker(Config config, LakeConfig lake, Ledger ledger, MeterRegistry metrics) {
    // It would remove the daily schedule, and take collections' tasks that it cannot run.
    if (!config.collects() && new ArchiveLog(ledger).isOfCollections()) {
      throw lake.needsOwnLedger(ledger.name());
    }
    taskQueue = config.taskQueue();
    activities =
        new ArchiveActivitiesImpl(
            new Lake(lake.settings(), config.clock()),
            ledger,
            taskQueue,
            config.collects(),
            loss -> ArchiveChecks.isAcknowledged(loss, ledger, config),
            metrics);
  }

  void register(WorkerFactory workers) {
    long slots = Runtime.getRuntime().maxMemory() / HEAP_FOR_A_SLOT;
    workers
        .newWorker(
            ArchiveActivities.taskQueueFor(taskQueue),
            WorkerOptions.newBuilder()
                .setMaxConcurrentActivityExecutionSize(
                    (int) Math.max(FEWEST_SLOTS, Math.min(slots, MOST_SLOTS)))
                .setMaxHeartbeatThrottleInterval(Duration.ofSeconds(5))
                .build())
        .registerActivitiesImplementations(activities);
  }

  @Override
  public void close() {
    activities.close();
  }
}
