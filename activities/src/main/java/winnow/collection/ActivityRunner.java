package winnow.collection;

import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import io.temporal.failure.ApplicationFailure;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.workflows.Cause;
import winnow.workflows.activity.Outage;

/**
 * Runs an activity's work: sends its heartbeats, and turns its failures into messages that are safe
 * for workflow history.
 */
record ActivityRunner(Ledger ledger, ScheduledExecutorService heartbeats) {
  private static final Logger LOG = LoggerFactory.getLogger(ActivityRunner.class);

  /** The first comes late, so that a short call costs no heartbeat. */
  private static final long HEARTBEAT_SECONDS = 4;

  /** {@code givenUp} runs if the run was cancelled or terminated, or Temporal is out of reach. */
  <T> T heartbeating(Supplier<T> work, Runnable givenUp) {
    ActivityExecutionContext activity = Activity.getExecutionContext();

    Future<?> beating =
        heartbeats.scheduleWithFixedDelay(
            () -> {
              try {
                activity.heartbeat(null);
              } catch (ActivityCompletionException e) {
                givenUp.run();
                throw e; // This ends the heartbeats.
              }
            },
            HEARTBEAT_SECONDS,
            HEARTBEAT_SECONDS,
            TimeUnit.SECONDS);
    try {
      return run(work);
    } finally {
      beating.cancel(false);
    }
  }

  /** Only Winnow's own words reach history: a cause's message may quote entries or secrets. */
  <T> T run(Supplier<T> work) {
    try {
      return work.get();
    } catch (RefusedListException e) {
      throw ApplicationFailure.newNonRetryableFailure(e.getMessage(), "ListRefused");
    } catch (Fetcher.DownException e) {
      throw failure(e.outage);
    } catch (LedgerException e) {
      throw failure(ledgerOutage(String.valueOf(e.getMessage())));
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.error("A fault in Winnow.", e);
      throw failure(
          ledgerOutage(
              "The worker failed with " + e.getClass().getSimpleName() + "; its log has more."));
    }
  }

  private Outage ledgerOutage(String problem) {
    return new Outage(Cause.LEDGER, problem, ledger.policy().giveUpAfter(), null);
  }

  private static ApplicationFailure failure(Outage outage) {
    LOG.warn("{} The workflow will try again.", outage.problem());
    return outage.failure();
  }
}
