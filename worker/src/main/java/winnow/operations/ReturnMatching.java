package winnow.operations;

import org.jspecify.annotations.Nullable;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.workflows.activity.DecisionResult;

/** Records what a person decides about an unmatched return, or a line in question. */
public record ReturnMatching(Ledger ledger) {
  /** Says what it did. */
  public String decide(
      long line, @Nullable String debit, boolean settled, boolean ignore, Act act) {
    if (ignore == (debit != null) || (ignore && settled)) {
      throw new BadInputException(
          "Either name the debit that came back or that was settled, or ignore the line.");
    }
    new LedgerBinding(ledger).require();
    UnmatchedReturns returns = new UnmatchedReturns(ledger);
    if (debit == null) {
      return answer(returns.ignore(line, act));
    }
    return answer(
        settled ? returns.matchAsSettled(line, debit, act) : returns.match(line, debit, act));
  }

  /** Ignores those lines of one file that stop no debt, and says what it did. */
  public String ignoreStatement(String name, Act act) {
    new LedgerBinding(ledger).require();
    return answer(new UnmatchedReturns(ledger).ignoreStatement(name.strip(), act));
  }

  private static String answer(DecisionResult result) {
    if (!result.taken()) {
      throw new BadInputException(result.message());
    }
    return result.message();
  }
}
