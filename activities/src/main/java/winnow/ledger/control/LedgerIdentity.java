package winnow.ledger.control;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.workflows.activity.Call;

/**
 * Checks that this is the ledger that all workers use. A second ledger, or an old copy, would
 * charge people again.
 */
public record LedgerIdentity(Ledger ledger) {
  public void register(String workerIdentity) {
    ledger.change(
        tx ->
            tx.update(
                "INSERT INTO worker VALUES (?, ?) ON CONFLICT DO NOTHING",
                workerIdentity,
                tx.now()));
  }

  /** Whether a worker that was seen at this time runs on another ledger. */
  public boolean isOnAnotherLedger(String workerIdentity, Instant seenAt) {
    return ledger.read(
        tx ->
            !isBeforeAdoption(tx, seenAt)
                && tx.count("SELECT COUNT(*) FROM worker WHERE identity = ?", workerIdentity) == 0);
  }

  /** The first of these attempts that the ledger should hold, and does not. */
  public Optional<Call> firstLacking(List<Call> remembered) {
    return ledger.read(tx -> remembered.stream().filter(call -> lacks(tx, call)).findFirst());
  }

  public static boolean lacks(Tx tx, Call call) {
    return tx.count("SELECT COUNT(*) FROM attempt WHERE id = ?", call.attempt()) == 0
        && !isBeforeAdoption(tx, call.claimedAt());
  }

  private static boolean isBeforeAdoption(Tx tx, Instant evidenceAt) {
    return tx.count("SELECT COUNT(*) FROM control WHERE adopted_at >= ?", evidenceAt) > 0;
  }
}
