package winnow.ledger.shortfall;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.ShortfallRule;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallRow;

/** The rows of one batch that are no longer a problem. */
final class OverShortfalls {
  private final boolean seen;
  private final List<ShortfallRow> ended = new ArrayList<>();
  private final List<ShortfallRow> withdrawn = new ArrayList<>();
  private final List<ShortfallRow> ofRetries = new ArrayList<>();

  /** {@code seen} is whether a person has acknowledged those that are owed. */
  OverShortfalls(boolean seen) {
    this.seen = seen;
  }

  /** Returns whether the row is over. */
  boolean add(ShortfallRow row, Debts.@Nullable Found found, ShortfallRule.Standing standing) {
    boolean skippedRetry =
        found != null && found.entry().list().kind() == ListKind.RETRY && row.skippedFor() != null;
    return switch (standing) {
      case ENDED -> ended.add(row);
      case WITHDRAWN -> withdrawn.add(row);
      case OWED -> seen && (skippedRetry ? ofRetries : ended).add(row);
      case ON_ITS_WAY -> false;
    };
  }

  boolean isEmpty() {
    return ended.isEmpty() && withdrawn.isEmpty() && ofRetries.isEmpty();
  }

  void store(Tx tx) {
    ShortfallRow.forget(tx, ended);
    ShortfallRow.close(tx, ofRetries, ShortfallRow.Closed.SEEN);
    // A withdrawal may have been undone since the rows were read.
    Set<EntryKey> still =
        new Debts(tx)
            .at(withdrawn.stream().map(ShortfallRow::entry).distinct().toList()).stream()
                .filter(found -> found.debt().isWithdrawn())
                .map(found -> found.entry().key())
                .collect(toSet());
    ShortfallRow.close(
        tx,
        withdrawn.stream().filter(row -> still.contains(row.entry())).toList(),
        ShortfallRow.Closed.WITHDRAWN);
  }
}
