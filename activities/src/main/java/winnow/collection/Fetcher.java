package winnow.collection;

import java.time.LocalDate;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.ledger.Policy;
import winnow.ledger.again.DatedSource;
import winnow.ledger.again.DueRetries;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.ListStore;
import winnow.ledger.store.Events;
import winnow.source.Fetch;
import winnow.source.Source;
import winnow.source.SourceException;
import winnow.workflows.Cause;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.Outage;

/** The one path from the source into the ledger. */
public final class Fetcher {
  /** A source that hangs must not take the slots that other lists' calls need. */
  public static final int MOST_AT_ONCE = 4;

  public static final String TOO_SLOW =
      "The source has been sending its list for longer than provider.give_up_after. Nothing of it is sent until it ends.";

  /** The list was not fetched, and another try may work. */
  static final class DownException extends RuntimeException {
    final Outage outage;

    DownException(Outage outage) {
      super(outage.problem());
      this.outage = outage;
    }
  }

  private final ListStore lists;
  private final Ledger ledger;
  private final @Nullable Source source;
  private final Semaphore fetches = new Semaphore(MOST_AT_ONCE);

  public Fetcher(ListStore lists, @Nullable Source source) {
    this.lists = lists;
    this.ledger = lists.ledger();
    this.source = source;
  }

  /** {@code unwanted} completes when Temporal no longer waits for this fetch, which then stops. */
  AssignedBatches fetch(ListOrigin origin, CompletableFuture<?> unwanted) {
    if (!fetches.tryAcquire()) {
      throw down(origin, "The worker is busy fetching " + MOST_AT_ONCE + " other lists.", true);
    }
    try {
      return lists.store(origin, true, date -> stoppedBy(unwanted, due(date)));
    } catch (SourceException e) {
      throw down(origin, String.valueOf(e.getMessage()), !unwanted.isDone());
    } catch (RefusedListException e) {
      Events.sourceIsDown(ledger, origin, String.valueOf(e.getMessage()));
      throw e;
    } finally {
      fetches.release();
    }
  }

  /**
   * Stores the retries that are due, once the source has confirmed them. Empty if there are none.
   */
  Optional<AssignedBatches> dueRetries(ListOrigin origin, CompletableFuture<?> unwanted) {
    DatedSource confirming =
        source != null && source.confirmsDebts()
            ? new DatedSource(date -> stoppedBy(unwanted, due(date)), lists.rules())
            : null;
    try {
      return new DueRetries(ledger, confirming).store(lists, origin);
    } catch (DueRetries.SourceDownException e) {
      throw down(origin, String.valueOf(e.getMessage()), !unwanted.isDone());
    }
  }

  private static Feed stoppedBy(CompletableFuture<?> unwanted, Fetch fetch) {
    var unused = unwanted.thenRun(fetch::stop);
    return fetch;
  }

  /** For a fetch that is still under way after {@code give_up_after}. */
  void reportSlow(ListOrigin origin) {
    Events.sourceIsDown(ledger, origin, TOO_SLOW);
  }

  private Fetch due(LocalDate date) {
    if (source == null) {
      throw new RefusedListException(
          "a daily run needs source.url, which the worker's configuration lacks");
    }
    return source.due(date);
  }

  private DownException down(ListOrigin origin, String problem, boolean wanted) {
    Policy policy = ledger.policy();
    if (wanted && !ledger.clock().instant().isBefore(origin.askedAt().plus(policy.giveUpAfter()))) {
      Events.sourceIsDown(ledger, origin, problem);
    }
    LocalDate date = policy.calendar().collectionDate(origin.dueDate(policy.calendar().zone()));
    return new DownException(new Outage(Cause.SOURCE, problem, policy.giveUpAfter(), date));
  }
}
