package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.LookupRow;
import winnow.ledger.store.Transitions;
import winnow.provider.Answer;
import winnow.provider.Verdict;
import winnow.workflows.activity.Step;

/** Calls that the provider has taken, and whose results come later. */
public final class Submissions {
  /** The attempt keeps its users until a look-up gives its result, or its time is up. */
  static void start(Tx tx, AttemptRow attempt, Verdict.Submitted submitted, Instant calledAt) {
    if (isPastItsTime(tx, attempt, submitted, calledAt)) {
      return;
    }
    Transitions.move(tx, attempt, AttemptState.SUBMITTED, submitted);
    Transitions.expectResult(tx, attempt, resultDue(tx, attempt, submitted, calledAt));
    if (!attempt.wasSubmitted()) {
      Brake.goodCall(tx);
    }
  }

  /**
   * For a stored reply, or stored pages, that now read as submitted. Returns false if the time for
   * its result has already passed.
   */
  public static boolean startByRecheck(
      Tx tx, AttemptRow attempt, Verdict.Submitted submitted, Answer answer) {
    if (isPastItsTime(tx, attempt, submitted, answer.at())) {
      return false;
    }
    if (answer.reply() == null) {
      LookupRow.reopen(tx, attempt);
    } else {
      LookupRow.startAfterSubmittedReply(tx, attempt, Duration.ZERO);
    }
    start(tx, attempt, submitted, answer.at());
    return true;
  }

  /** Whether it has become a doubt by waiting too long, which another "submitted" must not undo. */
  private static boolean isPastItsTime(
      Tx tx, AttemptRow attempt, Verdict.Submitted submitted, Instant calledAt) {
    return attempt.state() == AttemptState.IN_DOUBT
        && attempt.wasSubmitted()
        && tx.now().isAfter(resultDue(tx, attempt, submitted, calledAt));
  }

  private static Instant resultDue(
      Tx tx, AttemptRow attempt, Verdict.Submitted submitted, Instant calledAt) {
    return attempt
        .chargeDay(tx.calendar(), calledAt)
        .plusDays(1)
        .atStartOfDay(tx.calendar().zone())
        .toInstant()
        .plus(submitted.giveUpAfter());
  }

  /** When the call ended: with the reply that said it was taken, or else by its deadline. */
  static Instant calledAt(Tx tx, AttemptRow attempt) {
    return tx.find(
            "SELECT received_at FROM reply WHERE attempt_id = ? AND verdict = 'submitted' ORDER BY received_at LIMIT 1",
            row -> row.time("received_at"),
            attempt.id())
        .orElse(attempt.deadline());
  }

  /** Makes it a doubt for a person. It is never resent, since the provider has it. */
  static void giveUp(Tx tx, AttemptRow attempt) {
    VerdictEffects.park(
        tx, BatchRow.of(tx, attempt), attempt, new Verdict.Unclear(whyGivenUp(tx, attempt)));
  }

  public static String whyGivenUp(Tx tx, AttemptRow attempt) {
    return "The provider said that this call was submitted, and has given no result for it."
        + lastFailure(LookupRow.of(tx, attempt))
        + " It may still charge the call, so retry and cancel need the provider to have withdrawn it.";
  }

  /** {@code atMost} tells {@code --wait} how soon the result can be expected. */
  static Step waiting(Tx tx, AttemptRow attempt) {
    LookupRow lookups = LookupRow.of(tx, attempt);
    Instant valueDate =
        attempt
            .chargeDay(tx.calendar(), attempt.claimedAt())
            .atStartOfDay(tx.calendar().zone())
            .toInstant();
    return new Step.Waiting(
        "The call is submitted: the provider has it, and may charge it. Winnow looks up its result, and asks a person if there is none by "
            + tx.calendar().show(requireNonNull(attempt.resultDue()))
            + "."
            + lastFailure(lookups),
        Collections.max(List.of(lookups.pause(tx), Duration.between(tx.now(), valueDate))));
  }

  private static String lastFailure(LookupRow lookups) {
    return lookups.failed() ? " The last look-up gave no answer. " + lookups.why() : "";
  }

  private Submissions() {}
}
