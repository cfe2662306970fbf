package winnow.events;

import java.net.HttpURLConnection;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.event.Level;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;

/**
 * Delivers the outbox, at least once. Each target has a thread, so a dead one slows nothing else.
 */
public final class Notifier implements AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(Notifier.class);

  private static final long LOOK_MILLIS = 500;
  private static final long CLOSE_LIMIT_SECONDS = 3;
  private static final int MOST_IN_A_ROUND = 64;

  /** If the worker dies, what it delivered in its last round is delivered again. */
  private static final Duration LONGEST_ROUND = Duration.ofMillis(500);

  private final Deliveries deliveries;
  private final List<Target> targets;
  private final Clock clock;

  private final ScheduledExecutorService threads;

  public Notifier(Ledger ledger, List<Target> targets) {
    this.deliveries = new Deliveries(ledger);
    this.targets = targets;
    this.clock = ledger.clock();
    this.threads = Executors.newScheduledThreadPool(targets.size());
  }

  public void start() {
    deliveries.tryGoneTargetsAgain();
    deliveries.moveBacklogsOfRemovedTargets();
    // In a rolling deploy, the last worker of the old configuration still writes to the old URL.
    var unusedSchedule =
        threads.scheduleWithFixedDelay(
            () -> tryOnce(deliveries::moveBacklogsOfRemovedTargets), 1, 1, TimeUnit.MINUTES);
    for (Target target : targets) {
      var unused =
          threads.scheduleWithFixedDelay(
              () -> tryOnce(() -> drain(target)), 0, LOOK_MILLIS, TimeUnit.MILLISECONDS);
    }
  }

  /**
   * Delivers in rounds, since recording each event by itself would cost more than sending it. A
   * round starts with one event and doubles while the target keeps up. It stops at the first
   * failure, so a dead target costs the ledger little.
   */
  void drain(Target target) {
    int most = 1;
    while (!Thread.currentThread().isInterrupted()) {
      List<Deliveries.Delivery> round = deliveries.take(target.id(), most);
      if (round.isEmpty()) {
        return;
      }
      Instant end = clock.instant().plus(LONGEST_ROUND);
      int delivered = 0;
      do {
        Deliveries.Delivery delivery = round.get(delivered);
        Target.Failure failure = target.deliver(delivery, clock);
        if (failure != null) {
          // First, so that no other worker takes the rest before a wait that was asked for counts.
          record(target, delivery, failure);
          deliveries.finish(
              round.subList(0, delivered), round.subList(delivered + 1, round.size()));
          return;
        }
        delivered++;
      } while (delivered < round.size() && clock.instant().isBefore(end));
      deliveries.finish(round.subList(0, delivered), round.subList(delivered, round.size()));
      most = Math.min(2 * delivered, MOST_IN_A_ROUND);
    }
  }

  private void record(Target target, Deliveries.Delivery delivery, Target.Failure failure) {
    if (failure.status() == HttpURLConnection.HTTP_GONE) {
      deliveries.gone(delivery);
      LOG.warn(
          "{} answered HTTP 410 Gone. Its events are kept, and none is sent until a worker is restarted.",
          target);
      return;
    }
    deliveries.failed(delivery, failure.problem(), failure.askedWait());
    if (failure.status() == HttpURLConnection.HTTP_ENTITY_TOO_LARGE) {
      deliveries.splitIfTooLong(delivery);
    }
    // Once for each event, or a dead target would fill the log.
    LOG.atLevel(delivery.tries() == 0 ? Level.WARN : Level.DEBUG)
        .log(
            "Event {} was not delivered to {}: {}. It will be tried again.",
            delivery.id(),
            target,
            failure.problem());
  }

  /** An exception would end the schedule, and no event would be delivered again. */
  private static void tryOnce(Runnable work) {
    try {
      work.run();
    } catch (LedgerException e) {
      LOG.debug("Events wait for the ledger.");
    } catch (RuntimeException e) {
      LOG.error("A fault in Winnow. Events are kept, and will be tried again.", e);
    }
  }

  /** Gives what is due a few seconds more. The rest stays in the outbox for the next worker. */
  @Override
  public void close() {
    targets.forEach(target -> threads.execute(() -> tryOnce(() -> drain(target))));
    threads.shutdown();
    try {
      if (!threads.awaitTermination(CLOSE_LIMIT_SECONDS, TimeUnit.SECONDS)) {
        threads.shutdownNow();
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      targets.forEach(Target::close);
    }
  }
}
