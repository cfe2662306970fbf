package winnow.collection;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import winnow.ledger.bank.FeedProgress;
import winnow.ledger.bank.NamedStatement;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.db.Ledger;
import winnow.source.Source;
import winnow.statements.JsonLines;
import winnow.workflows.Reconciliation;

/** The lines that {@code statements.url} has, as one statement. */
public record StatementFeed(Ledger ledger, Source source) {
  /** Reading it may throw {@link SourceException}. A line's place is its number in the feed. */
  public NamedStatement sinceLastFetch() {
    LocalDate since = new FeedProgress(ledger).since();
    ZoneId zone = ledger.policy().calendar().zone();
    return new NamedStatement(
        "The statements feed",
        lines -> {
          AtomicLong place = new AtomicLong();
          source
              .due(since)
              .forEach(json -> lines.accept(JsonLines.read(place.incrementAndGet(), json, zone)));
        });
  }

  public Reconciliation take() {
    LocalDate today = ledger.policy().calendar().dateOf(ledger.clock().instant());
    Reconciliation result = new Reconciler(ledger, line -> {}).take(List.of(sinceLastFetch()));
    new FeedProgress(ledger).fetched(today);
    return result;
  }
}
