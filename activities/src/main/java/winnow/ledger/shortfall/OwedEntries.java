package winnow.ledger.shortfall;

import java.time.LocalDate;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.SendRule;
import winnow.ledger.debt.ShortfallRule;
import winnow.ledger.debt.Way;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;

/**
 * Counts a date's shortfalls that are still owed, and finds out which recollects would send them.
 */
final class OwedEntries {
  private static final int MOST_NAMED = 20;

  private final Tx tx;
  private final Debts debts;
  private final Map<ShortfallCause, Long> counts = new EnumMap<>(ShortfallCause.class);
  private final Set<RecollectChoice.Pick> byDate = EnumSet.noneOf(RecollectChoice.Pick.class);
  private final Set<String> byName = new LinkedHashSet<>();
  private boolean underALaterDate;

  OwedEntries(Tx tx, Debts debts) {
    this.tx = tx;
    this.debts = debts;
  }

  void count(ShortfallCause cause, long entries) {
    counts.merge(cause, entries, Long::sum);
  }

  void add(ShortfallRow row, Debts.@Nullable Found found) {
    count(row.cause(), 1);
    if (found == null) {
      return;
    }
    Debt debt = found.debt();
    RecollectChoice.Pick pick =
        RecollectChoice.Pick.of(found.entry())
            .filter(one -> wouldSend(debt, one.way()))
            .orElse(null);
    boolean blocked = ShortfallRule.wouldBeSkippedAgain(debts, row);
    underALaterDate |=
        pick == RecollectChoice.Pick.SKIPPED && row.cause() == ShortfallCause.OTHER_DEBT;
    if (pick != null && !blocked) {
      byDate.add(pick);
    } else if (!blocked
        && debt.reference() != null
        && byName.size() < MOST_NAMED
        && wouldSend(debt, Way.RECOLLECT_NAMED)) {
      byName.add(debt.reference());
    }
  }

  private boolean wouldSend(Debt debt, Way way) {
    return SendRule.of(tx, debt, way, debt.onHoldBy() != null) == null
        && SendRule.ofDetails(tx, debt, debt.details(), way) == null;
  }

  Shortfall on(LocalDate date, List<Shortfall.SmallList> smallLists) {
    return new Shortfall(
        date,
        counts,
        smallLists,
        new Shortfall.Sendable(byDate, underALaterDate, List.copyOf(byName)));
  }
}
