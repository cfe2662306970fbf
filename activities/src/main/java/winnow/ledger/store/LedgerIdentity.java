package winnow.ledger.store;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.provider.Verdict;
import winnow.workflows.activity.Call;

/** Whether this is the one ledger. A second one, or an old copy, would charge people again. */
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
  public boolean isStranger(String workerIdentity, Instant seenAt) {
    return ledger.read(
        tx ->
            !isExcused(tx, seenAt)
                && tx.count("SELECT COUNT(*) FROM worker WHERE identity = ?", workerIdentity) == 0);
  }

  /** The first of these attempts that the ledger should hold, and does not. */
  public Optional<Call> firstLacking(List<Call> remembered) {
    return ledger.read(tx -> remembered.stream().filter(call -> lacks(tx, call)).findFirst());
  }

  public static boolean lacks(Tx tx, Call call) {
    return tx.count("SELECT COUNT(*) FROM attempt WHERE id = ?", call.attempt()) == 0
        && !isExcused(tx, call.claimedAt());
  }

  private static boolean isExcused(Tx tx, Instant evidenceAt) {
    return tx.count("SELECT COUNT(*) FROM control WHERE adopted_at >= ?", evidenceAt) > 0;
  }

  /**
   * Accepts this ledger as it is. Any of its unfinished batches may have been sent by the ledger
   * that was lost, so each is put in doubt. Returns their number.
   */
  public int adopt(Act act) {
    return ledger.write(
        tx -> {
          act.record(tx, "adopt-ledger");
          tx.update("UPDATE control SET adopted_at = ?", tx.now());
          Brake.pull(tx, "the ledger was adopted by " + act.describe());
          Verdict verdict =
              new Verdict.Unclear(
                  "The ledger was adopted while this batch was unfinished. It may have been sent since the ledger last knew of it.");
          List<BatchRow> unfinished = BatchRow.where(tx, BatchRow.OPEN + " AND open > 0");
          for (BatchRow batch : unfinished) {
            // Always a new attempt: what became of the last one says nothing of calls made after
            // it.
            tx.update("UPDATE attempt SET state = 'settled' WHERE id = ?", batch.attemptId());
            AttemptRow attempt =
                AttemptRow.insert(tx, batch, UUID.randomUUID().toString(), batch.open());
            attempt.move(tx, AttemptState.IN_DOUBT, verdict);
            Entries.noteDebts(tx, batch);
          }
          return unfinished.size();
        });
  }
}
