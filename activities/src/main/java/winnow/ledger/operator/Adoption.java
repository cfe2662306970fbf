package winnow.ledger.operator;

import java.util.List;
import winnow.ledger.bank.UnmatchedReturns;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.DebtViews;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.store.Act;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.NewAttempt;
import winnow.ledger.store.Transitions;
import winnow.provider.Verdict;

/** Accepts a new or restored ledger as it is. */
public record Adoption(Ledger ledger) {
  /**
   * Any of its unfinished batches may have been sent from the ledger that was lost, so each is put
   * in doubt. Returns their number.
   */
  public int adopt(Act act) {
    return ledger.write(
        tx -> {
          act.record(tx, "adopt-ledger");
          tx.update(
              "UPDATE control SET adopted_at = ?, set_up = TRUE, brake_since_adoption = TRUE",
              tx.now());
          DebtViews.raiseAllVersions(tx);
          RetryPlans.endAllAfterAdoption(tx);
          Brake.pull(tx, "the ledger was adopted by " + act.describe());
          List<BatchRow> unfinished = BatchRow.where(tx, BatchRow.OPEN + " AND open > 0");
          unfinished.forEach(batch -> putInDoubt(tx, batch));
          return unfinished.size();
        });
  }

  /**
   * Always as a new attempt: the last one's result does not cover calls that the lost ledger made
   * after it.
   */
  private static void putInDoubt(Tx tx, BatchRow batch) {
    AttemptRow last = batch.attempt(tx).orElse(null);
    String why =
        "The ledger was adopted while this batch was unfinished. It may have been sent since the ledger last knew of it.";
    if (last != null && last.holdsUsers() && last.wasSubmitted()) {
      why +=
          " Its call "
              + last.id()
              + " was submitted and may still be charged, so retry and cancel need the provider to have withdrawn it.";
    }
    if (last != null && last.state() != AttemptState.ENDED) {
      Transitions.end(tx, last);
    }
    Transitions.move(
        tx,
        Transitions.begin(tx, batch, NewAttempt.withoutRequest(batch.open())),
        AttemptState.IN_DOUBT,
        new Verdict.Unclear(why));
    if (last != null) {
      UnmatchedReturns.addForAdoptedCall(tx, last);
    }
  }
}
