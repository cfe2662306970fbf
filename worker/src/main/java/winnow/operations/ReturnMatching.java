package winnow.operations;

import org.jspecify.annotations.Nullable;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.workflows.activity.DecisionResult;

/** Records what a person decides about a return that matched no debit. */
public record ReturnMatching(Ledger ledger) {
  /** Says what it did. */
  public String decide(long line, @Nullable String debit, boolean ignore, Act act) {
    if (ignore == (debit != null)) {
      throw new BadRequestException("Either name the debit that came back, or ignore the line.");
    }
    new LedgerBinding(ledger).require();
    UnmatchedReturns returns = new UnmatchedReturns(ledger);
    DecisionResult result =
        debit == null ? returns.ignore(line, act) : returns.match(line, debit, act);
    if (!result.taken()) {
      throw new BadRequestException(result.message());
    }
    return result.message();
  }
}
