package winnow.ledger.store;

import static winnow.ledger.store.AttemptState.CALLING;
import static winnow.ledger.store.AttemptState.ENDED;
import static winnow.ledger.store.AttemptState.IN_DOUBT;
import static winnow.ledger.store.AttemptState.PARKED;
import static winnow.ledger.store.AttemptState.RESENDING;
import static winnow.ledger.store.AttemptState.SUBMITTED;
import static winnow.ledger.store.Entries.OF_BATCH;

import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import winnow.ledger.db.Tx;
import winnow.provider.Verdict;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Outcome;

/**
 * Every change to the state of an attempt, a batch or an entry. Each checks the state that it
 * starts from, and a change that is not allowed throws, which rolls its transaction back.
 */
public final class Transitions {
  /** What an attempt may become. A late reply, a look-up or a recheck can still move it. */
  private static Set<AttemptState> allowedAfter(AttemptState state) {
    return switch (state) {
      case CALLING -> EnumSet.of(RESENDING, SUBMITTED, IN_DOUBT, PARKED, ENDED);
      case RESENDING -> EnumSet.of(CALLING, RESENDING, SUBMITTED, IN_DOUBT, PARKED, ENDED);
      case SUBMITTED, IN_DOUBT -> EnumSet.of(SUBMITTED, IN_DOUBT, PARKED, ENDED);
      case PARKED -> EnumSet.of(SUBMITTED, ENDED);
      case ENDED -> EnumSet.noneOf(AttemptState.class);
    };
  }

  // Attempts.

  /**
   * Starts an attempt, in the state calling. The attempt holds all the batch's pending entries from
   * now on.
   */
  public static AttemptRow begin(Tx tx, BatchRow batch, NewAttempt attempt) {
    require(
        tx.update(
            "UPDATE batch SET round = round + 1, not_before = NULL WHERE list_id = ? AND number = ? AND round = ? AND open = ?"
                + " AND NOT EXISTS (SELECT 1 FROM attempt WHERE id = ? AND state <> 'settled')",
            batch.listId(),
            batch.number(),
            batch.round(),
            attempt.entries(),
            batch.attemptId()),
        "a new attempt of " + batch.workflowId());
    attempt.insert(tx, batch.listId(), batch.number(), batch.round() + 1, batch.collectionDate());
    return AttemptRow.find(tx, attempt.id().toString()).orElseThrow();
  }

  /** Resending to calling. */
  public static void resend(Tx tx, AttemptRow attempt, Instant deadline) {
    change(tx, attempt, CALLING);
    tx.update(
        "UPDATE attempt SET sends = sends + 1, deadline = ? WHERE id = ?", deadline, attempt.id());
  }

  /** To the state that a verdict leads to. */
  public static void move(Tx tx, AttemptRow attempt, AttemptState next, Verdict verdict) {
    change(tx, attempt, next);
    tx.update(
        "UPDATE attempt SET verdict = ?, why = ? WHERE id = ?",
        verdict.word(),
        verdict.why(),
        attempt.id());
    if (next == RESENDING || next == SUBMITTED || next == IN_DOUBT || verdict.othersCharged()) {
      // This attempt may have charged, so the ledger belongs to its provider from now on.
      tx.update(
          "UPDATE control SET origin = (SELECT origin FROM attempt WHERE id = ?) WHERE origin IS NULL",
          attempt.id());
    }
  }

  /** Notes that the provider has the call, and by when it must have given the result. */
  public static void expectResult(Tx tx, AttemptRow attempt, Instant due) {
    tx.update("UPDATE attempt SET result_due = ? WHERE id = ?", due, attempt.id());
  }

  /** To settled, because of a person. The attempt keeps the verdict of its last reply. */
  public static void end(Tx tx, AttemptRow attempt) {
    change(tx, attempt, ENDED);
  }

  private static void change(Tx tx, AttemptRow attempt, AttemptState next) {
    require(
        allowedAfter(attempt.state()).contains(next)
            ? tx.update(
                "UPDATE attempt SET state = ?, version = ? WHERE id = ? AND state = ?",
                next,
                tx.version(),
                attempt.id(),
                attempt.state())
            : 0,
        "attempt " + attempt.id() + " from " + attempt.state().word() + " to " + next.word());
  }

  /** Only the decision that ended the attempt is kept on it. Each is an act on record too. */
  public static void noteDecision(Tx tx, AttemptRow attempt, Decision decision, String by) {
    tx.update(
        "UPDATE attempt SET decision = ?, decided_by = ?, decided_at = ? WHERE id = ? AND decision IS NULL AND state = 'settled'",
        decision,
        by,
        tx.now(),
        attempt.id());
  }

  // Batches.

  /** It is not sent again before this moment. */
  public static void delay(Tx tx, BatchRow batch, Instant notBefore) {
    set(tx, batch, "not_before = ?", notBefore);
  }

  /** The provider did not take its call, and has taken none since {@code failingSince}. */
  public static void countFailure(Tx tx, BatchRow batch, Instant failingSince, Instant notBefore) {
    set(
        tx,
        batch,
        "failing_since = ?, failures = failures + 1, not_before = ?",
        failingSince,
        notBefore);
  }

  /** The provider said that the bank is closed. */
  public static void countClosedDay(Tx tx, BatchRow batch, Instant notBefore) {
    set(
        tx,
        batch,
        "closed_days = 1, failing_since = NULL, failures = 0, not_before = ?",
        notBefore);
  }

  /** It is known who was charged, so the counts of failures start again. */
  public static void clearFailures(Tx tx, BatchRow batch, int lastRoundWithRejections) {
    set(
        tx,
        batch,
        "filtered_round = ?, not_before = NULL, failing_since = NULL, failures = 0, closed_days = 0",
        lastRoundWithRejections);
  }

  /** Unfinished to cancelled: none of these is claimed again. */
  public static void stop(Tx tx, List<BatchRow> batches, String by) {
    tx.each(
        "UPDATE batch SET stopped_by = ? WHERE list_id = ? AND number = ? AND finished_at IS NULL",
        batches,
        batch -> Tx.args(by, batch.listId(), batch.number()));
  }

  /** Any state to contradicted. */
  public static void contradict(Tx tx, BatchRow batch, AttemptRow attempt, String why) {
    tx.update("UPDATE attempt SET why = ? WHERE id = ?", why, attempt.id());
    set(tx, batch, "contradicted = ?", attempt.id());
    Events.attentionNeeded(tx, batch, Cause.CONTRADICTED, attempt.id(), why);
  }

  /** Contradicted to what it was before, once a person has seen it. */
  public static void acknowledgeContradiction(Tx tx, BatchRow batch) {
    set(tx, batch, "contradicted = NULL");
  }

  /** For a batch that has no open entry. */
  public static void finish(Tx tx, BatchRow batch) {
    set(tx, batch, "finished_at = ?", tx.now());
  }

  /** Brings the batch's counts and sums up to date, and returns how many entries are open. */
  public static int recount(Tx tx, BatchRow batch) {
    Map<Outcome, Integer> counts = new EnumMap<>(Outcome.class);
    tx.forEach(
        "SELECT outcome, COUNT(*) AS n FROM entry" + OF_BATCH + " GROUP BY outcome",
        row -> Map.entry(row.word("outcome", Outcome.class), row.integer("n")),
        count -> counts.put(count.getKey(), count.getValue()),
        batch.listId(),
        batch.number());
    set(
        tx,
        batch,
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
    if (batch.hasAmounts()) {
      BatchAmounts.refresh(tx, batch.listId(), batch.number());
    }

    return counts.getOrDefault(Outcome.PENDING, 0);
  }

  private static void set(Tx tx, BatchRow batch, String assignments, Object... values) {
    tx.update(
        "UPDATE batch SET " + assignments + " WHERE list_id = ? AND number = ?",
        Stream.concat(Stream.of(values), Stream.of(batch.listId(), batch.number())).toArray());
  }

  // Entries.

  /** Gives outcomes to entries that were last in the attempt {@code round}. No charge is undone. */
  public static void close(Tx tx, BatchRow batch, int round, List<Closing> closings) {

    tx.each(
        "UPDATE entry SET outcome = ?, reason = ?, round = ?, version = ?"
            + OF_BATCH
            + " AND position = ? AND outcome <> 'collected'",
        closings,
        closing ->
            Tx.args(
                closing.outcome(),
                closing.reason(),
                round,
                tx.version(),
                batch.listId(),
                batch.number(),
                closing.position()));
  }

  /** By position, for entries that are about to be sent. */
  public static void setTryNumbers(Tx tx, BatchRow batch, Map<Integer, Integer> numbers) {
    tx.each(
        "UPDATE entry SET try_number = ?" + OF_BATCH + " AND position = ?",
        numbers.entrySet(),
        number -> Tx.args(number.getValue(), batch.listId(), batch.number(), number.getKey()));
  }

  /** Pending to collected, for all that the attempt still holds. */
  public static void collectPending(Tx tx, BatchRow batch, AttemptRow attempt, LocalDate day) {
    tx.update(
        "UPDATE entry SET outcome = 'collected', round = ?" + OF_BATCH + " AND outcome = 'pending'",
        batch.round(),
        batch.listId(),
        batch.number());
    noteCharge(tx, batch, attempt, day);
  }

  /** Pending to cancelled, for a batch that a person has stopped. */
  public static void cancelPending(Tx tx, BatchRow batch) {
    tx.update(
        "UPDATE entry SET outcome = 'cancelled', reason = ?, round = ?, version = ?"
            + OF_BATCH
            + " AND outcome = 'pending'",
        "cancelled by " + batch.stoppedBy(),
        batch.round(),
        tx.version(),
        batch.listId(),
        batch.number());
  }

  /**
   * Makes the entries that an attempt collected count against later claims whose collection date is
   * this day or earlier.
   */
  public static void noteCharge(Tx tx, BatchRow batch, AttemptRow attempt, LocalDate day) {
    tx.update("UPDATE attempt SET charged_on = ? WHERE id = ?", day, attempt.id());
    noteChargeDay(tx, batch.collectionDate(), day);
  }

  /** Tells later claims to look among this collection date's entries. */
  public static void noteChargeDay(Tx tx, LocalDate collectionDate, LocalDate day) {
    tx.update(
        "UPDATE day SET last_charged_on = ? WHERE collection_date = ? AND COALESCE(last_charged_on, '') < ?",
        day,
        collectionDate,
        day);
  }

  /** Pending to collected, for a whole batch of an import that is still being written. */
  public static void recordImport(Tx tx, long listId, int batch, int entries, LocalDate day) {
    NewAttempt attempt = NewAttempt.withoutRequest(entries);
    attempt.insert(tx, listId, batch, 1, day);
    tx.update(
        "UPDATE attempt SET state = 'settled', why = 'Imported as collected elsewhere.', charged_on = ? WHERE id = ?",
        day,
        attempt.id().toString());
    tx.update("UPDATE entry SET outcome = 'collected', round = 1" + OF_BATCH, listId, batch);
    tx.update(
        "UPDATE batch SET round = 1, open = 0, collected = total, finished_at = ? WHERE list_id = ? AND number = ?",
        tx.now(),
        listId,
        batch);
    BatchAmounts.refresh(tx, listId, batch);
  }

  /**
   * Marks the entries that a settled attempt turns out to have charged. Returns whether any of them
   * is not on record as collected.
   */
  public static boolean markLateCharges(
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

  /** Any outcome to collected, for the marked entries. Those in a newer call wait for its end. */
  public static void collectLateCharges(Tx tx, BatchRow batch) {
    String sql =
        "UPDATE entry SET outcome = 'collected', reason = NULL, round = late_round, version = ?"
            + OF_BATCH
            + " AND late_round IS NOT NULL AND outcome <> 'collected'"
            + (batch.mayBeCharging(tx) ? " AND outcome <> 'pending'" : "");
    tx.update(sql, tx.version(), batch.listId(), batch.number());
  }

  /** Only a collected entry has a bank state, and only {@link BankEffects} works it out. */
  static void setBankStates(Tx tx, BatchRow batch, List<BankEffects.Change> changes) {
    tx.each(
        "UPDATE entry SET bank = ?, return_code = ?, version = ?"
            + OF_BATCH
            + " AND position = ? AND outcome = 'collected'",
        changes,
        change ->
            Tx.args(
                change.state(),
                change.code(),
                tx.version(),
                batch.listId(),
                batch.number(),
                change.position()));
  }

  private static void require(int changedRows, String change) {
    if (changedRows != 1) {
      throw new IllegalStateException("This change of state is not allowed: " + change + ".");
    }
  }

  private Transitions() {}
}
