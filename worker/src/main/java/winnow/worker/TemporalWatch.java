package winnow.worker;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;

/**
 * Watches a running worker's Temporal server. It logs one line when an outage starts and one when
 * it ends, and puts back what a wiped server has lost.
 */
final class TemporalWatch implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(TemporalWatch.class);
  private static final Duration PING_EVERY = Duration.ofSeconds(2);

  /** Restoring uses listing calls, which Temporal limits. It also follows each outage at once. */
  private static final Duration RESTORE_EVERY = Duration.ofSeconds(30);

  private final Server server;
  private final List<Runnable> restorers = new CopyOnWriteArrayList<>();
  private final ScheduledExecutorService thread = Executors.newSingleThreadScheduledExecutor();
  private volatile @Nullable String problem;
  private long restoredAtNanos = System.nanoTime();

  TemporalWatch(Server server) {
    this.server = server;
  }

  /** {@code restorer} recreates something if Temporal has lost it. They run in the order given. */
  void restoreWith(Runnable restorer) {
    restorers.add(restorer);
  }

  void start() {
    long period = PING_EVERY.toMillis();
    var unused = thread.scheduleWithFixedDelay(this::look, period, period, TimeUnit.MILLISECONDS);
  }

  /** Why Temporal could not be used when it was last asked. */
  Optional<String> problem() {
    return Optional.ofNullable(problem);
  }

  private void look() {
    try {
      server.ping();
      server.requirePollsAccepted();
      if (problem != null || System.nanoTime() - restoredAtNanos > RESTORE_EVERY.toNanos()) {
        restorers.forEach(Runnable::run);
        restoredAtNanos = System.nanoTime();
      }
      worked();
    } catch (TemporalException e) {
      failed(e);
    } catch (RuntimeException e) {
      failed(new TemporalException("Winnow could not restore its setup in Temporal: " + e, e));
    }
  }

  /** Logs the failure, unless it is the one that was logged last. */
  void failed(TemporalException e) {
    String why = String.valueOf(e.getMessage());
    if (!why.equals(problem) && !thread.isShutdown()) {
      LOG.warn("{} This worker is not ready, and goes on by itself once that is fixed.", why);
    }
    problem = why;
  }

  void worked() {
    if (problem != null) {
      LOG.info("Temporal at {} can be used again.", server.address());
    }
    problem = null;
  }

  @Override
  public void close() {
    thread.shutdownNow();
  }
}
