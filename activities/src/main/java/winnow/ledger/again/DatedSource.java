package winnow.ledger.again;

import java.time.LocalDate;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.source.Source;

/** A source that gives the list of any due date, and so can confirm that a debt is still owed. */
public record DatedSource(Function<LocalDate, Feed> due, EntryRules rules) {
  /** Null unless there is a source that confirms debts. */
  public static @Nullable DatedSource of(@Nullable Source source, EntryRules rules) {
    return source != null && source.confirmsDebts() ? new DatedSource(source::due, rules) : null;
  }
}
