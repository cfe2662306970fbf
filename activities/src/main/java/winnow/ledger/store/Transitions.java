package winnow.ledger.store;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import winnow.entry.Entry;
import winnow.ledger.db.Tx;
import winnow.provider.Verdict;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** What each verdict does to an attempt, its batch and its entries. */
public final class Transitions {
  private static final int LONGEST_REASON = 1000;
  private static final Duration LONGEST_BACKOFF = Duration.ofMinutes(5);

  /** {@code at} is when the call ended. A charge counts on that day, however late it is stored. */
  public static void apply(
      Tx tx, AttemptRow attempt, List<Entry> call, Verdict verdict, Instant at) {
    BatchRow batch = BatchRow.of(tx, attempt);
    if (verdict.isClear()) {
      clear(tx, batch, attempt, call, verdict, at);
      Brake.goodCall(tx);
    } else if (verdict instanceof Verdict.Deferred deferred) {
      defer(tx, batch, attempt, deferred);
    } else if (verdict instanceof Verdict.Closed && batch.closedDays() == 0) {
      batch.set(
          tx,
          "closed_days = 1, failing_since = NULL, failures = 0, not_before = ?",
          tx.calendar().opening(tx.calendar().dateOf(at).plusDays(1)));
      attempt.move(tx, AttemptState.SETTLED, verdict);
      Entries.release(tx, batch);
    } else if (verdict instanceof Verdict.Closed) {
      park(
          tx,
          batch,
          attempt,
          new Verdict.Refused("The provider said that the bank is closed, twice in a row."));
    } else {
      park(tx, batch, attempt, verdict);
    }
  }

  /** A verdict that says who was charged and who was rejected, from the provider or a person. */
  public static void clear(
      Tx tx, BatchRow batch, AttemptRow attempt, List<Entry> call, Verdict verdict, Instant at) {
    Map<Integer, String> named = verdict.reasons();
    Entries.close(tx, batch, attempt.round(), rejections(call, named));
    if (verdict.othersCharged() && named.size() < call.size()) {
      Entries.closeRest(tx, batch, Outcome.COLLECTED, null);
      Entries.charge(tx, batch, attempt, dayOf(tx, attempt, at));
    }
    attempt.move(tx, AttemptState.SETTLED, verdict);
    batch.set(
        tx,
        "filtered_round = ?, not_before = NULL, failing_since = NULL, failures = 0, closed_days = 0",
        named.isEmpty() ? batch.filteredRound() : attempt.round());
    Entries.release(tx, batch);
  }

  public static List<Entries.Closing> rejections(List<Entry> call, Map<Integer, String> named) {
    return named.entrySet().stream()
        .map(
            name ->
                new Entries.Closing(
                    call.get(name.getKey()).position(),
                    Outcome.REJECTED,
                    name.getValue().isEmpty() ? null : Text.line(name.getValue(), LONGEST_REASON)))
        .toList();
  }

  /** Never before the day of the claim, even on a worker whose clock was set back. */
  public static LocalDate dayOf(Tx tx, AttemptRow attempt, Instant at) {
    return tx.calendar().dateOf(Collections.max(List.of(at, attempt.claimedAt())));
  }

  private static void defer(Tx tx, BatchRow batch, AttemptRow attempt, Verdict.Deferred verdict) {
    // A try that a closed day or the brake held up for hours starts the count again.
    Instant stale = tx.now().minus(tx.policy().giveUpAfter()).minus(Duration.ofHours(1));
    Instant since =
        batch.failingSince() == null || batch.failingSince().isBefore(stale)
            ? tx.now()
            : batch.failingSince();
    Instant giveUpAt = since.plus(tx.policy().giveUpAfter());
    Instant allowed = tx.now().plus(verdict.retryAfter());
    if (!tx.now().isBefore(giveUpAt) || allowed.isAfter(giveUpAt)) {
      park(
          tx,
          batch,
          attempt,
          new Verdict.Refused(
              verdict.why() + " It will not take the call within provider.give_up_after."));
      return;
    }
    Instant next = Collections.min(List.of(tx.now().plus(backoff(batch.failures())), giveUpAt));
    batch.set(
        tx,
        "failing_since = ?, failures = failures + 1, not_before = ?",
        since,
        Collections.max(List.of(next, allowed)));
    attempt.move(tx, AttemptState.SETTLED, verdict);
    Entries.release(tx, batch);
  }

  public static void lapse(Tx tx, AttemptRow attempt) {
    doubt(
        tx,
        attempt,
        new Verdict.Unclear(
            attempt.state() == AttemptState.CALLING
                ? "No reply was stored by the call's deadline: its worker may have died mid-call."
                : attempt.why() + " The time for resending it has passed."),
        Duration.ZERO);
  }

  /** The attempt keeps its users, and is resent if it may be. Otherwise it waits for a person. */
  public static void doubt(
      Tx tx, AttemptRow attempt, Verdict.Unclear verdict, Duration retryAfter) {
    BatchRow batch = BatchRow.of(tx, attempt);
    Instant next =
        tx.now().plus(Collections.max(List.of(backoff(attempt.sends() - 1), retryAfter)));
    if (attempt.state() != AttemptState.IN_DOUBT
        && batch.stoppedBy() == null
        && attempt.resendUntil() != null
        && next.isBefore(attempt.resendUntil())) {
      attempt.move(tx, AttemptState.RESENDING, verdict);
      batch.set(tx, "not_before = ?", next);
    } else {
      park(tx, batch, attempt, verdict);
    }
  }

  /** Leaves the attempt to a person. Only a doubt keeps its users. */
  public static void park(Tx tx, BatchRow batch, AttemptRow attempt, Verdict verdict) {
    boolean doubt = verdict instanceof Verdict.Unclear;
    // A batch that is cancelled or contradicted will not be sent on, so there is nothing to ask.
    if (!doubt && (batch.stoppedBy() != null || batch.contradicted() != null)) {
      attempt.move(tx, AttemptState.SETTLED, verdict);
      Entries.release(tx, batch);
      return;
    }
    attempt.move(tx, doubt ? AttemptState.IN_DOUBT : AttemptState.REFUSED, verdict);
    if (!attempt.state().waitsForAPerson()) {
      Outbox.attentionNeeded(
          tx, batch, doubt ? Cause.IN_DOUBT : Cause.REFUSED, attempt.id(), verdict.why());
      Brake.badCall(tx);
    }
  }

  private static Duration backoff(int failures) {
    return Collections.min(
        List.of(Duration.ofSeconds(1L << Math.min(failures, 20)), LONGEST_BACKOFF));
  }

  private Transitions() {}
}
