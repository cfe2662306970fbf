package winnow.collection;

import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import winnow.ledger.bank.FeedProgress;
import winnow.ledger.bank.NamedStatement;
import winnow.ledger.bank.Reconciler;
import winnow.ledger.db.Ledger;
import winnow.source.Fetch;
import winnow.source.Source;
import winnow.statements.JsonLines;
import winnow.workflows.Reconciliation;

/** One reading of {@code statements.url}, as a statement. */
public record StatementFeed(Fetch fetch, ZoneId zone) {
  public static StatementFeed sinceLastFetch(Ledger ledger, Source source) {
    return new StatementFeed(
        source.due(new FeedProgress(ledger).since()), ledger.policy().calendar().zone());
  }

  /** Reading it may throw {@link SourceException}. A line's place is its number in the feed. */
  public NamedStatement statement() {
    return new NamedStatement(
        "The statements feed",
        lines -> {
          AtomicLong place = new AtomicLong();
          fetch.forEach(json -> lines.accept(JsonLines.read(place.incrementAndGet(), json, zone)));
        },
        true);
  }

  public Reconciliation take(Ledger ledger) {
    LocalDate today = LocalDate.ofInstant(ledger.clock().instant(), zone);
    Reconciliation result = new Reconciler(ledger, line -> {}).take(List.of(statement()));
    new FeedProgress(ledger).fetched(today);
    return result;
  }
}
