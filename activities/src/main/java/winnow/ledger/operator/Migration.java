package winnow.ledger.operator;

import java.time.Clock;
import winnow.ledger.Policy;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.db.Ledger;

/** Opens a ledger, and first brings it up to date if an earlier release wrote it. */
public final class Migration {
  public static Ledger open(String url, Policy policy, Clock clock) {
    return Ledger.open(url, policy, clock, UnmatchedReturns::stopDebtsOfStoredLines);
  }

  private Migration() {}
}
