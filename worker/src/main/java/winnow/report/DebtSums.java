package winnow.report;

import java.util.HashMap;
import java.util.Map;
import winnow.entry.EntryAmount;
import winnow.entry.Money;
import winnow.ledger.report.UnpaidDebt;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;

/** Adds up debts by currency. */
final class DebtSums {
  /** How many debts have each amount. Most share a few, so this is quicker than adding each. */
  private final Map<EntryAmount, Long> counts = new HashMap<>();

  private Amounts added = Amounts.NONE;
  private long debts;

  void add(UnpaidDebt debt) {
    EntryAmount own = debt.entry().amount();
    counts.merge(
        own instanceof Money && debt.money().isEmpty() ? EntryAmount.Missing.UNREADABLE : own,
        1L,
        Long::sum);
    debts++;
    if (counts.size() == 100) {
      added = amounts();
      counts.clear();
    }
  }

  long debts() {
    return debts;
  }

  /** These sums are never shown by outcome, so any one outcome will do. */
  Amounts amounts() {
    return added.plus(
        Amounts.total(
            counts.entrySet().stream()
                .map(one -> one.getKey().times(one.getValue(), Outcome.PENDING))
                .toList()));
  }
}
