package winnow.ledger.operator;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import winnow.entry.References;
import winnow.ledger.bank.AnsweredLines;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.DebtChanges;
import winnow.ledger.debt.DebtRow;
import winnow.ledger.debt.DebtViews;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Unblocked;
import winnow.ledger.store.Act;
import winnow.workflows.DebtView;
import winnow.workflows.format.Text;

/**
 * Says that debts are not to be collected, or undoes that. Each call is one transaction and one
 * recorded act. From its commit, no claim sends a withdrawn debt.
 */
public record Withdrawals(Ledger ledger) {
  private static final int MOST_IN_THE_ACT = 5;

  /**
   * What came of it.
   *
   * @param debts one for each reference, in their order, as they are afterwards
   * @param changed how many were not already as asked
   */
  public record Result(List<DebtView> debts, int changed, Unblocked unblocked) {}

  /** A debt that is paid, in a call or not known yet is withdrawn too. */
  public Result withdraw(List<String> references, Act act) {
    return change(references, act, true);
  }

  public Result undo(List<String> references, Act act) {
    return change(references, act, false);
  }

  private Result change(List<String> references, Act act, boolean withdraw) {
    List<String> keys = references.stream().map(References::keyOf).toList();
    return ledger.write(
        tx -> {
          Map<String, Debt> debts = new LinkedHashMap<>();
          new Debts(tx).of(keys).forEach(debt -> debts.put(requireNonNull(debt.reference()), debt));
          DebtRow.Withdrawal next =
              withdraw ? new DebtRow.Withdrawal(act.by(), tx.now(), tx.version()) : null;
          List<String> changed = new ArrayList<>();
          for (Debt debt :
              DebtChanges.apply(
                  tx,
                  debts.values().stream().filter(debt -> debt.isWithdrawn() != withdraw).toList(),
                  debt -> debt.withWithdrawal(next))) {
            changed.add(requireNonNull(debt.reference()));
            debts.put(debt.reference(), debt);
          }
          if (!changed.isEmpty()) {
            described(act, changed).record(tx, withdraw ? "withdraw" : "withdraw --undo");
            AnsweredLines.closeTransfers(tx);
          }
          DebtViews views = new DebtViews(tx);
          return new Result(
              keys.stream().map(key -> views.of(requireNonNull(debts.get(key)))).toList(),
              changed.size(),
              withdraw ? Unblocked.NONE : Unblocked.after(tx, changed));
        });
  }

  private static Act described(Act act, List<String> references) {
    String first =
        Text.line(
            String.join(", ", references.subList(0, Math.min(references.size(), MOST_IN_THE_ACT))),
            300);
    int more = references.size() - MOST_IN_THE_ACT;
    return act.about(more > 0 ? first + " and " + more + " more" : first);
  }
}
