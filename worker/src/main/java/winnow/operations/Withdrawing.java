package winnow.operations;

import java.util.ArrayList;
import java.util.List;
import winnow.entry.EntryRules;
import winnow.ledger.db.Ledger;
import winnow.ledger.debt.Unblocked;
import winnow.ledger.operator.Withdrawals;
import winnow.ledger.store.Act;
import winnow.workflows.DebtState;
import winnow.workflows.DebtView;
import winnow.workflows.format.Text;

/** Withdraws debts or undoes that, a part at a time, and adds up what came of it. */
public final class Withdrawing {
  private static final int MOST_NAMED = 10;

  /** Some of the debts, and the first of their references. */
  private static final class Some {
    long count;
    final List<String> first = new ArrayList<>();

    void add(DebtView debt) {
      if (++count <= MOST_NAMED) {
        first.add(debt.reference());
      }
    }

    String describe(String what) {
      return count == 0
          ? ""
          : " "
              + what
              + ": "
              + String.join(", ", first)
              + (count > first.size()
                  ? " and " + Text.number(count - first.size()) + " more."
                  : ".");
    }
  }

  private final Withdrawals withdrawals;
  private final Act act;
  private final boolean undo;
  private final Some paid = new Some();
  private final Some sending = new Some();
  private final Some unknown = new Some();
  private Unblocked unblocked = Unblocked.NONE;
  private long changed;
  private long unchanged;

  public Withdrawing(Ledger ledger, Act act, boolean undo) {
    if (act.note() == null) {
      throw new BadInputException("Nothing was changed: a withdrawal needs a note that says why.");
    }
    this.withdrawals = new Withdrawals(ledger);
    this.act = act;
    this.undo = undo;
  }

  /** Throws unless each of these could be a reference. */
  public static void requireReferences(List<String> references) {
    for (String reference : references) {
      String problem = EntryRules.referenceProblem(reference);
      if (problem != null) {
        throw new BadInputException(
            "Nothing was changed: \""
                + Text.line(reference, 256)
                + "\" cannot be used, since "
                + problem
                + ".");
      }
    }
  }

  /**
   * One transaction. Returns the debts as they then are, in the order given. Repeating it is
   * harmless.
   */
  public List<DebtView> take(List<String> references) {
    requireReferences(references);
    Withdrawals.Result result =
        undo ? withdrawals.undo(references, act) : withdrawals.withdraw(references, act);
    changed += result.changed();
    unchanged += references.size() - result.changed();
    unblocked = unblocked.plus(result.unblocked());
    for (DebtView debt : undo ? List.<DebtView>of() : result.debts()) {
      if (debt.state().isPaid()) {
        paid.add(debt);
      } else if (debt.state() == DebtState.SENDING) {
        sending.add(debt);
      } else if (debt.userId() == null && debt.tries() == 0) {
        unknown.add(debt);
      }
    }
    return result.debts();
  }

  /** Whether a debt that was withdrawn has a charge, or may get one. */
  public boolean cameTooLate() {
    return paid.count + sending.count > 0;
  }

  /** It is fit for workflow history. */
  public String summary() {
    return (undo ? "No longer withdrawn: " : "Withdrawn: ")
        + Text.count(changed, "debt")
        + "."
        + (unchanged == 0
            ? ""
            : (undo ? " Not withdrawn before: " : " Withdrawn already: ")
                + Text.number(unchanged)
                + ".")
        + paid.describe(
            "Already charged, and that charge stands. The withdrawal counts only if it comes back")
        + sending.describe(
            "In a call or a doubt, so a charge may stand. The withdrawal counts only if that debit fails")
        + unknown.describe(
            "Not known to the ledger yet. The withdrawal is kept, and any list that brings them skips them")
        + unblocked.advice();
  }
}
