package winnow.collection;

import java.time.LocalDate;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;
import winnow.entry.Feed;
import winnow.entry.RefusedListException;
import winnow.ledger.Policy;
import winnow.ledger.db.Ledger;
import winnow.ledger.intake.ListStore;
import winnow.ledger.store.Outbox;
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

  /** The list was not fetched, and another try may work. */
  static final class DownException extends RuntimeException {
    final Outage outage;

    private DownException(Outage outage) {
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

  AssignedBatches fetch(ListOrigin origin) {
    if (!fetches.tryAcquire()) {
      throw down(origin, "The worker is busy fetching " + MOST_AT_ONCE + " other lists.");
    }
    try {
      return lists.store(origin, true, this::due);
    } catch (SourceException e) {
      throw down(origin, String.valueOf(e.getMessage()));
    } catch (RefusedListException e) {
      Outbox.sourceIsDown(ledger, origin, String.valueOf(e.getMessage()));
      throw e;
    } finally {
      fetches.release();
    }
  }

  private Feed due(LocalDate date) {
    if (source == null) {
      throw new RefusedListException(
          "a daily run needs source.url, which the worker's configuration lacks");
    }
    return source.due(date);
  }

  private DownException down(ListOrigin origin, String problem) {
    Policy policy = ledger.policy();
    if (!ledger.clock().instant().isBefore(origin.askedAt().plus(policy.giveUpAfter()))) {
      Outbox.sourceIsDown(ledger, origin, problem);
    }
    LocalDate date = policy.calendar().collectionDate(origin.dueDate(policy.calendar().zone()));
    return new DownException(new Outage(Cause.SOURCE, problem, policy.giveUpAfter(), date));
  }
}
