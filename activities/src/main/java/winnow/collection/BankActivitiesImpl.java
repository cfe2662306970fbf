package winnow.collection;

import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.source.Source;
import winnow.source.SourceException;
import winnow.workflows.Cause;
import winnow.workflows.Reconciliation;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BankActivities;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.Outage;

/**
 * The activities that read the inbox and the statements feed, and list the retries that are due.
 */
public final class BankActivitiesImpl implements BankActivities {
  private final Fetcher fetcher;
  private final Ledger ledger;
  private final @Nullable Source feed;
  private final @Nullable Supplier<Reconciliation> inbox;
  private final ActivityRunner runner;

  /** {@code inbox} takes the files that have arrived, and may throw {@link SourceException}. */
  public BankActivitiesImpl(
      Ledger ledger,
      Fetcher fetcher,
      @Nullable Source feed,
      @Nullable Supplier<Reconciliation> inbox,
      ScheduledExecutorService heartbeats) {
    this.fetcher = fetcher;
    this.ledger = ledger;
    this.feed = feed;
    this.inbox = inbox;
    this.runner = new ActivityRunner(ledger, heartbeats);
  }

  @Override
  public Reconciliation fetchStatement() {
    if (feed == null && inbox == null) {
      throw ApplicationFailure.newNonRetryableFailure(
          "Nothing was fetched: the worker's configuration has no statements.url or statements.inbox.",
          "NotConfigured");
    }
    StatementFeed statements =
        feed == null ? null : runner.run(() -> StatementFeed.sinceLastFetch(ledger, feed));
    return runner.heartbeating(
        () -> take(statements), statements == null ? () -> {} : statements.fetch()::stop);
  }

  /** The feed is read even while the inbox is out of reach, and the inbox while the feed is. */
  private Reconciliation take(@Nullable StatementFeed statements) {
    try {
      Reconciliation total = Reconciliation.NONE;
      SourceException inboxIsDown = null;
      try {
        total = inbox == null ? total : inbox.get();
      } catch (SourceException e) {
        inboxIsDown = e;
      }
      total = statements == null ? total : total.plus(statements.take(ledger));
      if (inboxIsDown != null) {
        throw inboxIsDown;
      }
      return total;
    } catch (SourceException e) {
      throw down(String.valueOf(e.getMessage()), ledger.policy().giveUpAfter());
    } catch (BadFileException e) {
      throw refused(e.withoutValue());
    } catch (RefusedListException e) {
      throw refused(String.valueOf(e.getMessage()));
    }
  }

  /** It will not get better by itself, and every return behind the bad line waits with it. */
  private static Fetcher.DownException refused(String problem) {
    return down(problem + ". None of its lines was taken.", Duration.ZERO);
  }

  private static Fetcher.DownException down(String problem, Duration giveUpAfter) {
    return new Fetcher.DownException(new Outage(Cause.SOURCE, problem, giveUpAfter, null));
  }

  @Override
  public @Nullable AssignedBatches listDueRetries(ListOrigin origin) {
    CompletableFuture<Boolean> unwanted = new CompletableFuture<>();
    return runner
        .heartbeating(() -> fetcher.dueRetries(origin, unwanted), () -> unwanted.complete(true))
        .orElse(null);
  }
}
