package winnow.ledger.sending;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.LookupRow;
import winnow.provider.Lookup;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/**
 * Says, by reading alone, which attempts are looked up and when: a submitted call, a doubt, and a
 * doubt that a person decided within {@code give_up_after}. The calendar and the brake play no
 * part.
 */
public record LookupSchedule(Ledger ledger, Lookup lookup) {
  /** A look-up that is this late has no workflow that will make it. */
  private static final Duration OVERDUE = Duration.ofSeconds(20);

  /** The most that one run of the look-up workflow makes, which keeps its history short. */
  private static final int MOST_OVERDUE = 500;

  /** It takes the earliest time of a decision that is still checked. */
  private static final String WANTED =
      " FROM attempt a LEFT JOIN lookup k ON k.attempt_id = a.id"
          + " WHERE (a.state IN ('submitted', 'in_doubt', 'resending') OR (a.decided_at > ? AND "
          + LookupRow.DECIDED_DOUBT
          + "))"
          + " AND k.ended IS NOT TRUE AND EXISTS (SELECT 1 FROM request WHERE attempt_id = a.id)";

  /** Adds the next look-up of the batch's attempt to a step that only waits. */
  public Step addTo(Step step, BatchRef ref) {
    if (!(step instanceof Step.Waiting || step instanceof Step.Parked)) {
      return step;
    }
    return ledger.snapshot(
        tx ->
            BatchRow.find(tx, ref)
                .flatMap(batch -> batch.attempt(tx))
                .flatMap(
                    attempt ->
                        timeToNext(tx, attempt)
                            .<Step>map(wait -> new Step.LookUp(step, attempt.id(), wait)))
                .orElse(step));
  }

  /** Zero if it is due, and empty if the attempt is not looked up. */
  Optional<Duration> timeToNext(Tx tx, AttemptRow attempt) {
    if (!tx.exists(
        "SELECT 1" + WANTED + " AND a.id = ?",
        tx.now().minus(lookup.giveUpAfter()),
        attempt.id())) {
      return Optional.empty();
    }
    Instant own = Objects.requireNonNullElse(LookupRow.of(tx, attempt).nextAt(), tx.now());
    return Optional.of(
        Duration.between(tx.now(), Collections.max(List.of(tx.now(), own, allWaitUntil(tx)))));
  }

  /**
   * The attempts whose look-ups no batch's workflow is making, the longest overdue first. That
   * workflow was terminated, or has closed or gone on to a newer attempt after a decision.
   */
  public List<String> overdue() {
    return ledger.snapshot(
        tx -> {
          LedgerBinding.requireInWorker(tx);
          Instant late = tx.now().minus(OVERDUE);
          return allWaitUntil(tx).isAfter(late)
              ? List.<String>of()
              : tx.list(
                  "SELECT a.id"
                      + WANTED
                      + " AND COALESCE(k.next_at, a.claimed_at) <= CASE WHEN a.state = 'settled' THEN ? ELSE ? END"
                      + " ORDER BY COALESCE(k.next_at, a.claimed_at) LIMIT "
                      + MOST_OVERDUE,
                  row -> row.text("id"),
                  tx.now().minus(lookup.giveUpAfter()),
                  tx.now(),
                  late);
        });
  }

  /** For an embedded run, which cannot wait for the look-ups that earlier runs have left. */
  public void makeAllOverdue() {
    ledger.change(
        tx ->
            tx.update(
                "UPDATE lookup SET next_at = ? WHERE attempt_id IN (SELECT a.id" + WANTED + ")",
                tx.now().minus(OVERDUE),
                tx.now().minus(lookup.giveUpAfter())));
  }

  /** The provider has asked for no more requests until then. */
  static void delayAll(Tx tx, Instant until) {
    tx.update(
        "UPDATE control SET lookups_wait_until = ? WHERE lookups_wait_until < ?", until, until);
  }

  static Instant allWaitUntil(Tx tx) {
    return Instant.ofEpochMilli(tx.count("SELECT lookups_wait_until FROM control"));
  }
}
