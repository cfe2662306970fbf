package winnow.ledger.store;

import java.time.LocalDate;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;

/** Reads a batch's entries and gives them their outcomes. Nothing else writes an outcome. */
public final class Entries {
  public static final String COLUMNS = "position, user_key, user_id, reference, fields";
  private static final String OF_BATCH = " WHERE list_id = ? AND batch = ?";

  /** An outcome for the entry at one position. */
  public record Closing(int position, Outcome outcome, @Nullable String reason) {}

  /** The entries of an attempt, in the order of its request. */
  public static List<Entry> of(Tx tx, AttemptRow attempt) {
    return tx.list(
        "SELECT "
            + COLUMNS
            + " FROM entry"
            + OF_BATCH
            + " AND (round IS NULL OR round >= ?) ORDER BY position",
        Row::entry,
        attempt.listId(),
        attempt.batch(),
        attempt.round());
  }

  /** The positions of those that are on record as charged by this attempt. */
  public static Set<Integer> collectedBy(Tx tx, AttemptRow attempt) {
    return Set.copyOf(
        tx.list(
            "SELECT position FROM entry" + OF_BATCH + " AND outcome = 'collected' AND round = ?",
            row -> row.integer("position"),
            attempt.listId(),
            attempt.batch(),
            attempt.round()));
  }

  /** Closes some entries that were last in the attempt {@code round}. A charge is never undone. */
  public static void close(Tx tx, BatchRow batch, int round, List<Closing> closings) {
    tx.each(
        "UPDATE entry SET outcome = ?, reason = ?, round = ?"
            + OF_BATCH
            + " AND position = ? AND outcome <> 'collected'",
        closings,
        closing ->
            Tx.args(
                closing.outcome(),
                closing.reason(),
                round,
                batch.listId(),
                batch.number(),
                closing.position()));
  }

  /** Closes all that are still pending. */
  static void closeRest(Tx tx, BatchRow batch, Outcome outcome, @Nullable String reason) {
    tx.update(
        "UPDATE entry SET outcome = ?, reason = ?, round = ?"
            + OF_BATCH
            + " AND outcome = 'pending'",
        outcome,
        reason,
        batch.round(),
        batch.listId(),
        batch.number());
  }

  /** From their first attempt on, the references of pending entries belong to their users. */
  public static void noteDebts(Tx tx, BatchRow batch) {
    tx.update(
        "INSERT INTO debt (reference, user_key) SELECT reference, user_key FROM entry"
            + OF_BATCH
            + " AND outcome = 'pending' AND reference IS NOT NULL ON CONFLICT DO NOTHING",
        batch.listId(),
        batch.number());
  }

  /** Marks the entries that a late reply says were charged. Returns whether that is news. */
  public static boolean markLate(
      Tx tx, BatchRow batch, AttemptRow attempt, Set<Integer> positions) {
    tx.each(
        "UPDATE entry SET late_round = ?" + OF_BATCH + " AND position = ?",
        positions,
        position -> Tx.args(attempt.round(), batch.listId(), batch.number(), position));
    return tx.count(
            "SELECT COUNT(*) FROM entry"
                + OF_BATCH
                + " AND late_round = ? AND outcome <> 'collected'",
            batch.listId(),
            batch.number(),
            attempt.round())
        > 0;
  }

  /** Collects the marked entries. Those in a newer call stay as they are until it is settled. */
  public static void collectLate(Tx tx, BatchRow batch) {
    tx.update(
        "UPDATE entry SET outcome = 'collected', reason = NULL, round = late_round"
            + OF_BATCH
            + " AND late_round IS NOT NULL AND outcome <> 'collected'"
            + (batch.isHeld(tx) ? " AND outcome <> 'pending'" : ""),
        batch.listId(),
        batch.number());
    closeDebts(tx, batch);
  }

  /** Makes the entries that an attempt collected count against every later claim. */
  public static void charge(Tx tx, BatchRow batch, AttemptRow attempt, LocalDate day) {
    tx.update("UPDATE attempt SET charged_on = ? WHERE id = ?", day, attempt.id());
    tx.update(
        "UPDATE day SET last_charged_on = ? WHERE collection_date = ? AND COALESCE(last_charged_on, '') < ?",
        day,
        batch.collectionDate(),
        day);
    closeDebts(tx, batch);
  }

  private static void closeDebts(Tx tx, BatchRow batch) {
    tx.update(
        "UPDATE debt SET collected_by = ? WHERE reference IN (SELECT reference FROM entry"
            + OF_BATCH
            + " AND reference IS NOT NULL AND outcome = 'collected')",
        batch.workflowId(),
        batch.listId(),
        batch.number());
  }

  /**
   * Ends a change that leaves no attempt holding the batch: cancels what a person stopped, brings
   * the counts up to date, and finishes the batch if nothing is left.
   */
  public static void release(Tx tx, BatchRow batch) {
    if (batch.contradicted() != null) {
      collectLate(tx, batch);
    }
    if (batch.stoppedBy() != null) {
      closeRest(tx, batch, Outcome.CANCELLED, "cancelled by " + batch.stoppedBy());
    }
    if (recount(tx, batch) == 0) {
      batch.set(tx, "finished_at = ?", tx.now());
      Outbox.batchFinished(tx, batch);
    }
  }

  /** Returns how many are open. */
  public static int recount(Tx tx, BatchRow batch) {
    Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    tx.forEach(
        "SELECT outcome, COUNT(*) AS n FROM entry" + OF_BATCH + " GROUP BY outcome",
        row -> Map.entry(row.word("outcome", Outcome.class), row.integer("n")),
        count -> counts.put(count.getKey(), count.getValue()),
        batch.listId(),
        batch.number());
    batch.set(
        tx,
        "collected = ?, rejected = ?, invalid = ?, skipped = ?, cancelled = ?, open = ?",
        Stream.of(
                Outcome.COLLECTED,
                Outcome.REJECTED,
                Outcome.INVALID,
                Outcome.SKIPPED,
                Outcome.CANCELLED,
                Outcome.PENDING)
            .map(outcome -> counts.getOrDefault(outcome, 0))
            .toArray());
    return counts.getOrDefault(Outcome.PENDING, 0);
  }

  private Entries() {}
}
