package winnow.ledger.sending;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import winnow.entry.Entry;
import winnow.ledger.Backoff;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Closing;
import winnow.ledger.store.Events;
import winnow.ledger.store.Transitions;
import winnow.provider.Verdict;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** Decides what each verdict does to an attempt, its batch and its entries. */
public final class VerdictEffects {
  private static final int LONGEST_REASON = 1000;
  private static final Backoff BACKOFF = new Backoff(Duration.ofSeconds(1), Duration.ofMinutes(5));

  /**
   * {@code endedAt} is when the call ended. A charge counts on that day, however late it is stored.
   */
  public static void apply(
      Tx tx, AttemptRow attempt, List<Entry> call, Verdict verdict, Instant endedAt) {
    BatchRow batch = BatchRow.of(tx, attempt);
    switch (verdict.kind()) {
      case ACCEPTED, NAMED -> {
        Transitions.move(tx, attempt, AttemptState.ENDED, verdict);
        recordOutcomes(tx, batch, attempt, call, verdict, endedAt);
        Brake.goodCall(tx);
      }
      case SUBMITTED -> Submissions.start(tx, attempt, (Verdict.Submitted) verdict, endedAt);
      case CLOSED -> waitForTheNextDay(tx, batch, attempt, verdict, endedAt);
      case DEFERRED -> defer(tx, batch, attempt, verdict);
      case REFUSED -> park(tx, batch, attempt, verdict);
      case UNCLEAR -> doubt(tx, attempt, verdict, Duration.ZERO);
    }
  }

  /**
   * For a verdict from a look-up or a recheck. A submitted attempt may have been read as refused
   * before, and have held nobody then, so its charges are compared with those of other lists.
   */
  public static void applyLate(
      Tx tx, AttemptRow attempt, List<Entry> call, Verdict verdict, Instant endedAt) {
    apply(tx, attempt, call, verdict, endedAt);
    if (verdict.othersCharged() && attempt.holdsUsers()) {
      LateReplies.checkForDoubleCharge(
          tx, BatchRow.of(tx, attempt), attempt, attempt.chargeDay(tx.calendar(), endedAt));
    }
  }

  /**
   * Records who was charged and who was rejected, as the provider or a person says.
   *
   * @param attempt as it was before it was settled
   */
  public static void recordOutcomes(
      Tx tx,
      BatchRow batch,
      AttemptRow attempt,
      List<Entry> call,
      Verdict verdict,
      Instant endedAt) {
    Map<Integer, String> named = verdict.reasons();
    boolean charged = verdict.othersCharged() && named.size() < call.size();
    LocalDate day = attempt.chargeDay(tx.calendar(), endedAt);
    Outcomes.close(tx, batch, attempt.round(), rejections(call, named));
    if (charged) {
      Transitions.collectPending(tx, batch, attempt, day);
    }
    Transitions.clearFailures(tx, batch, named.isEmpty() ? batch.filteredRound() : attempt.round());
    Outcomes.release(tx, batch);
    if (charged && !attempt.holdsUsers()) {
      LateReplies.checkForDoubleCharge(tx, batch, attempt, day);
    }
  }

  static List<Closing> rejections(List<Entry> call, Map<Integer, String> named) {
    return named.entrySet().stream()
        .map(
            name ->
                new Closing(
                    call.get(name.getKey()).position(),
                    Outcome.REJECTED,
                    name.getValue().isEmpty() ? null : Text.line(name.getValue(), LONGEST_REASON)))
        .toList();
  }

  private static void waitForTheNextDay(
      Tx tx, BatchRow batch, AttemptRow attempt, Verdict closed, Instant endedAt) {
    if (batch.closedDays() > 0) {
      park(
          tx,
          batch,
          attempt,
          new Verdict.Refused("The provider said that the bank is closed, twice in a row."));
      return;
    }
    Transitions.countClosedDay(
        tx, batch, tx.calendar().opening(tx.calendar().dateOf(endedAt).plusDays(1)));
    Transitions.move(tx, attempt, AttemptState.ENDED, closed);
    Outcomes.release(tx, batch);
  }

  private static void defer(Tx tx, BatchRow batch, AttemptRow attempt, Verdict verdict) {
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
    Instant next =
        Collections.min(List.of(tx.now().plus(BACKOFF.after(batch.failures())), giveUpAt));
    Transitions.countFailure(tx, batch, since, Collections.max(List.of(next, allowed)));
    Transitions.move(tx, attempt, AttemptState.ENDED, verdict);
    Outcomes.release(tx, batch);
  }

  /** For an attempt whose time is up. */
  static void lapse(Tx tx, AttemptRow attempt) {
    if (attempt.state() == AttemptState.SUBMITTED) {
      Submissions.giveUp(tx, attempt);
      return;
    }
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
  static void doubt(Tx tx, AttemptRow attempt, Verdict unclear, Duration retryAfter) {
    BatchRow batch = BatchRow.of(tx, attempt);
    Instant next =
        tx.now().plus(Collections.max(List.of(BACKOFF.after(attempt.sends() - 1), retryAfter)));
    if (attempt.state() != AttemptState.IN_DOUBT
        && batch.stoppedBy() == null
        && attempt.resendUntil() != null
        && next.isBefore(attempt.resendUntil())) {
      Transitions.move(tx, attempt, AttemptState.RESENDING, unclear);
      Transitions.delay(tx, batch, next);
    } else {
      park(tx, batch, attempt, unclear);
    }
  }

  /** Leaves the attempt to a person. Only a doubt keeps its users. */
  static void park(Tx tx, BatchRow batch, AttemptRow attempt, Verdict verdict) {
    boolean doubt = verdict.kind() == Verdict.Kind.UNCLEAR;
    // A batch that is cancelled or contradicted will not be sent on, so there is nothing to ask.
    if (!doubt && (batch.stoppedBy() != null || batch.contradicted() != null)) {
      Transitions.move(tx, attempt, AttemptState.ENDED, verdict);
      Outcomes.release(tx, batch);
      return;
    }
    Transitions.move(tx, attempt, doubt ? AttemptState.IN_DOUBT : AttemptState.PARKED, verdict);
    if (!attempt.state().waitsForAPerson()) {
      Events.attentionNeeded(
          tx, batch, doubt ? Cause.IN_DOUBT : Cause.REFUSED, attempt.id(), verdict.why());
      Brake.badCall(tx);
    }
    Outcomes.takeBankFacts(tx, batch.reread(tx));
  }

  /**
   * Does what a cancel means for one batch. If the first send never arrived, a resend is a charge.
   */
  public static void stop(Tx tx, BatchRow batch) {
    AttemptRow attempt = batch.attempt(tx).orElse(null);
    if (attempt != null && attempt.state() == AttemptState.RESENDING) {
      park(
          tx,
          batch,
          attempt,
          new Verdict.Unclear(attempt.why() + " It is not resent, since the batch was cancelled."));
    } else if (!batch.finished() && !batch.mayBeCharging(tx)) {
      finish(tx, batch);
    }
  }

  /** Finishes a batch that no attempt holds, and that has nothing more to send. */
  static void finish(Tx tx, BatchRow batch) {
    batch
        .attempt(tx)
        .filter(last -> last.state() == AttemptState.PARKED)
        .ifPresent(last -> Transitions.end(tx, last));
    Outcomes.release(tx, batch);
  }

  private VerdictEffects() {}
}
