package winnow.collection;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.ledger.Cancellations;
import winnow.ledger.Claims;
import winnow.ledger.Decisions;
import winnow.ledger.Ledger;
import winnow.ledger.LedgerException;
import winnow.ledger.Lists;
import winnow.ledger.Outbox;
import winnow.ledger.Policy;
import winnow.ledger.Results;
import winnow.source.Source;
import winnow.source.SourceException;
import winnow.workflows.BatchRef;
import winnow.workflows.Cause;
import winnow.workflows.CollectionActivities;
import winnow.workflows.Origin;
import winnow.workflows.Outage;
import winnow.workflows.Resolution;
import winnow.workflows.Ruling;
import winnow.workflows.Share;
import winnow.workflows.Step;
import winnow.workflows.Totals;

/** The workflows' way to the ledger, the source and the provider. */
public final class CollectionActivitiesImpl implements CollectionActivities {
  private static final Logger LOG = LoggerFactory.getLogger(CollectionActivitiesImpl.class);

  /** The first comes late, so that a short call costs no heartbeat. */
  private static final long HEARTBEAT_SECONDS = 4;

  public static final int MOST_FETCHES = 4;

  /** How long a worker that has just started gives its workflows to write their cancels. */
  private static final Duration CATCHING_UP = Duration.ofSeconds(5);

  private final Semaphore fetches = new Semaphore(MOST_FETCHES);
  private final Instant startedAt;
  private final Ledger ledger;
  private final Lists lists;
  private final Claims claims;
  private final Decisions decisions;
  private final Sender sender;
  private final @Nullable Source source;
  private final ScheduledExecutorService heartbeats;

  public CollectionActivitiesImpl(
      Lists lists,
      Decisions decisions,
      Sender sender,
      @Nullable Source source,
      ScheduledExecutorService heartbeats) {
    this.ledger = lists.ledger();
    this.startedAt = ledger.clock().instant();
    this.lists = lists;
    this.claims = new Claims(ledger, decisions.protocol());
    this.decisions = decisions;
    this.sender = sender;
    this.source = source;
    this.heartbeats = heartbeats;
  }

  @Override
  public Share open(Origin origin, List<JsonNode> entries) {
    return explained(() -> lists.store(origin, false, due -> entries::forEach));
  }

  @Override
  public Share fetch(Origin origin) {
    return heartbeating(
        () -> {
          // A source that hangs must not take the slots that other lists' calls need.
          if (!fetches.tryAcquire()) {
            throw sourceOutage(
                origin, "The worker is busy fetching " + MOST_FETCHES + " other lists.");
          }
          try {
            return lists.store(origin, true, this::due);
          } catch (SourceException e) {
            throw sourceOutage(origin, String.valueOf(e.getMessage()));
          } catch (RefusedListException e) {
            Outbox.sourceIsDown(ledger, origin, String.valueOf(e.getMessage()));
            throw e;
          } finally {
            fetches.release();
          }
        });
  }

  private ApplicationFailure sourceOutage(Origin origin, String problem) {
    Policy policy = ledger.policy();
    if (!ledger.clock().instant().isBefore(origin.askedAt().plus(policy.giveUpAfter()))) {
      Outbox.sourceIsDown(ledger, origin, problem);
    }
    return outage(
        Cause.SOURCE,
        problem,
        policy.calendar().collectionDate(origin.dueDate(policy.calendar().zone())));
  }

  private Feed due(LocalDate date) {
    if (source == null) {
      throw new RefusedListException(
          "a daily run needs source.url, which the worker's configuration lacks");
    }
    return source.due(date);
  }

  @Override
  public @Nullable Step look(BatchRef batch) {
    return explained(() -> claims.look(batch)).orElse(null);
  }

  @Override
  public Step send(BatchRef batch) {
    Instant queuedAt =
        Instant.ofEpochMilli(Activity.getExecutionContext().getInfo().getScheduledTimestamp());
    // A cancel that came while no worker ran is not in the ledger yet, and this task must not beat
    // it there.
    if (queuedAt.isBefore(startedAt)
        && ledger.clock().instant().isBefore(startedAt.plus(CATCHING_UP))) {
      return new Step.Waiting(
          "It was queued before this worker started, so it first looks for a cancel.", null);
    }
    return heartbeating(() -> sender.send(batch));
  }

  @Override
  public Totals totals(BatchRef batches) {
    return explained(() -> Results.totals(ledger, batches));
  }

  @Override
  public Ruling decide(BatchRef batches, Resolution resolution) {
    return explained(() -> decisions.decide(batches, resolution));
  }

  @Override
  public void cancel(BatchRef batches, String why) {
    var unused =
        explained(
            () -> {
              new Cancellations(ledger).cancel(batches, why);
              return batches;
            });
  }

  private <T> T heartbeating(Supplier<T> work) {
    ActivityExecutionContext activity = Activity.getExecutionContext();
    // A heartbeat throws once Temporal has given up on this activity. That ends the heartbeats,
    // and must not end the work: a reply is worth storing whoever waits for it.
    Future<?> beating =
        heartbeats.scheduleWithFixedDelay(
            () -> activity.heartbeat(null), HEARTBEAT_SECONDS, HEARTBEAT_SECONDS, TimeUnit.SECONDS);
    try {
      return explained(work);
    } finally {
      beating.cancel(false);
    }
  }

  /** Only Winnow's own words reach history: a cause's message may quote entries or secrets. */
  private <T> T explained(Supplier<T> work) {
    try {
      return work.get();
    } catch (RefusedListException e) {
      throw ApplicationFailure.newNonRetryableFailure(e.getMessage(), "ListRefused");
    } catch (ApplicationFailure explained) {
      throw explained;
    } catch (LedgerException e) {
      throw outage(Cause.LEDGER, String.valueOf(e.getMessage()), null);
    } catch (RuntimeException | OutOfMemoryError e) {
      LOG.error("A fault in Winnow.", e);
      throw outage(
          Cause.LEDGER,
          "The worker failed with " + e.getClass().getSimpleName() + "; its log has more.",
          null);
    }
  }

  private ApplicationFailure outage(Cause cause, String problem, @Nullable LocalDate date) {
    LOG.warn("{} The workflow will try again.", problem);
    return new Outage(cause, problem, ledger.policy().giveUpAfter(), date).failure();
  }
}
