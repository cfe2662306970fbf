package winnow.ledger.sending;

import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.DebtChanges;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BankEffects;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Closing;
import winnow.ledger.store.Events;
import winnow.ledger.store.Failure;
import winnow.ledger.store.ReviewHolds;
import winnow.ledger.store.ShortfallRow;
import winnow.ledger.store.Transitions;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/**
 * Gives entries their outcomes and bank states, and does all that follows for their batch and
 * debts.
 */
public final class Outcomes {
  /** For entries that were last in the attempt {@code round}. No charge is undone. */
  public static void close(Tx tx, BatchRow batch, int round, List<Closing> closings) {
    if (closings.isEmpty()) {
      return;
    }
    Events.withCorrection(
        tx,
        batch,
        () -> {
          Transitions.close(tx, batch, round, closings);
          ShortfallRow.note(tx, batch.listId(), batch.number(), closings);
          DebtChanges.failed(
              tx,
              closings.stream()
                  .filter(closing -> closing.outcome() == Outcome.REJECTED)
                  .map(closing -> new Failure(batch.entry(closing.position()), closing.reason()))
                  .toList());
        });
  }

  /**
   * Ends each change that leaves no attempt holding the batch. It cancels what a person stopped,
   * brings the counts up to date, and finishes the batch if no entry is left.
   */
  public static void release(Tx tx, BatchRow batch) {
    if (contradictByBank(tx, batch) || batch.contradicted() != null) {
      collectLateCharges(tx, batch);
    }
    if (batch.stoppedBy() != null) {
      Transitions.cancelPending(tx, batch);
    }
    if (recount(tx, batch) == 0) {
      Events.batchFinished(tx, batch);
      Transitions.finish(tx, batch);
    }
  }

  static void collectLateCharges(Tx tx, BatchRow batch) {
    Events.withCorrection(tx, batch, () -> Transitions.collectLateCharges(tx, batch));
  }

  /** Returns how many entries are open. */
  static int recount(Tx tx, BatchRow batch) {
    int open = Transitions.recount(tx, batch);
    ReviewHolds.forgetClosedTwins(tx, batch);
    applyBankFacts(tx, batch);
    return open;
  }

  /** Does what follows from the bank's facts that wait for this batch. */
  public static void takeBankFacts(Tx tx, BatchRow batch) {
    if (!contradictByBank(tx, batch)) {
      applyBankFacts(tx, batch);
    } else if (batch.mayBeCharging(tx)) {
      collectLateCharges(tx, batch);
      recount(tx, batch);
    } else {
      VerdictEffects.finish(tx, batch.reread(tx));
    }
  }

  private static void applyBankFacts(Tx tx, BatchRow batch) {
    BankEffects.Applied applied = BankEffects.apply(tx, batch);
    DebtChanges.failed(tx, applied.returns());
    applied
        .changed()
        .forEach((state, positions) -> Events.bankStateChanged(tx, batch, state, positions));
    DebtChanges.inBatch(tx, batch.listId(), batch.number());
  }

  /** Marks the debits that the bank settled against the record. Returns whether there were any. */
  private static boolean contradictByBank(Tx tx, BatchRow batch) {
    Map<AttemptRow, Set<Integer>> disputed = BankFacts.takeDisputes(tx, batch);
    disputed.forEach(
        (attempt, positions) -> {
          if (Transitions.markLateCharges(tx, batch, attempt, positions)) {
            Transitions.noteCharge(
                tx, batch, attempt, attempt.chargeDay(tx.calendar(), attempt.deadline()));
          }
          Transitions.contradict(
              tx,
              batch,
              attempt,
              "The bank settled "
                  + Text.count(positions.size(), "debit")
                  + " that this call is on record as not having charged."
                  + " The call may have charged its other entries too, and whoever was sent again may have paid twice.");
        });
    return !disputed.isEmpty();
  }

  private Outcomes() {}
}
