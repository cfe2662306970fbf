package winnow.collection;

import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ScheduledExecutorService;
import org.jspecify.annotations.Nullable;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.source.Source;
import winnow.source.SourceException;
import winnow.statements.BadStatementException;
import winnow.workflows.Cause;
import winnow.workflows.Reconciliation;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BankActivities;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.Outage;

/** The activities that fetch the statements feed, and list the retries that are due. */
public final class BankActivitiesImpl implements BankActivities {
  private final Fetcher fetcher;
  private final Ledger ledger;
  private final @Nullable Source feed;
  private final ActivityRunner runner;

  public BankActivitiesImpl(
      Ledger ledger, Fetcher fetcher, @Nullable Source feed, ScheduledExecutorService heartbeats) {
    this.fetcher = fetcher;
    this.ledger = ledger;
    this.feed = feed;
    this.runner = new ActivityRunner(ledger, heartbeats);
  }

  @Override
  public Reconciliation fetchStatement() {
    if (feed == null) {
      throw ApplicationFailure.newNonRetryableFailure(
          "Nothing was fetched: the worker's configuration has no statements.url.",
          "NotConfigured");
    }
    StatementFeed statements = runner.run(() -> StatementFeed.sinceLastFetch(ledger, feed));
    return runner.heartbeating(() -> take(statements), statements.fetch()::stop);
  }

  private Reconciliation take(StatementFeed statements) {
    try {
      return statements.take(ledger);
    } catch (SourceException e) {
      throw down(String.valueOf(e.getMessage()), ledger.policy().giveUpAfter());
    } catch (BadStatementException e) {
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
