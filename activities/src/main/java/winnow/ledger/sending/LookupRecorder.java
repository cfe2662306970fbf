package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.Policy;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.ledger.store.LookupRow;
import winnow.provider.CallEntries;
import winnow.provider.Lookup;
import winnow.provider.LookupClient;
import winnow.provider.Reply;
import winnow.provider.Verdict;

/** A look-up's two transactions: one reserves it, and the other stores what follows from it. */
public record LookupRecorder(LookupSchedule schedule) {
  /**
   * A look-up that has begun.
   *
   * @param sends how often the call had been sent by then
   * @param reply the call's 2xx reply, if it had one
   * @param needsKey whether no reply said that the provider has the call. Only the key then proves
   *     that an answer is about this call
   */
  public record Begun(
      String attemptId,
      String workflowId,
      int sends,
      CallEntries call,
      @Nullable Reply reply,
      boolean needsKey) {}

  /** Empty if no look-up of this attempt is due, or none can be made. */
  public Optional<Begun> begin(String attemptId) {
    return schedule
        .ledger()
        .write(
            tx ->
                AttemptRow.find(tx, attemptId)
                    .filter(
                        attempt ->
                            schedule.timeToNext(tx, attempt).filter(Duration::isZero).isPresent())
                    .flatMap(attempt -> begin(tx, attempt)));
  }

  private Optional<Begun> begin(Tx tx, AttemptRow attempt) {
    LedgerBinding.requireInWorker(tx);
    boolean needsKey = !LookupRow.of(tx, attempt).afterSubmittedReply();
    LookupRow.begin(
        tx,
        attempt,
        tx.now().plus(tx.policy().timeout()).plus(AttemptRow.GRACE),
        schedule.lookup().giveUpAfter());
    String obstacle = obstacle(tx, attempt, needsKey);
    if (obstacle != null) {
      LookupRow.answered(
          tx,
          attempt,
          new Verdict.Unclear("The call is not looked up, since " + obstacle + "."),
          tx.now());
      LookupRow.end(tx, attempt);
      if (attempt.state() == AttemptState.SUBMITTED) {
        Submissions.giveUp(tx, attempt);
      }
      return Optional.empty();
    }
    return Optional.of(
        new Begun(
            attempt.id(),
            BatchRow.of(tx, attempt).workflowId(),
            attempt.sends(),
            Entries.of(tx, attempt),
            successfulReply(tx, attempt),
            needsKey));
  }

  /** Another provider, or one that never got the key, could only answer about another call. */
  private static @Nullable String obstacle(Tx tx, AttemptRow attempt, boolean needsKey) {
    Policy.Resending resending = tx.policy().resending();
    // An attempt of ledger format 1 has no origin on record, but its key's scope includes the URL.
    boolean sameProvider =
        (resending != null && resending.scope().equals(attempt.keyScope()))
            || tx.exists(
                "SELECT 1 FROM attempt WHERE id = ? AND origin = ?",
                attempt.id(),
                tx.policy().binding().get().origin());
    if (!sameProvider) {
      return "it is not known to have gone to the present origin of provider.url";
    }
    boolean carriedKey =
        attempt.keyScope() != null
            || attempt
                .request(tx)
                .filter(request -> Lookup.hasKey(request.utf8(), attempt.id()))
                .isPresent();
    return needsKey && !carriedKey ? "it did not carry its key to the provider" : null;
  }

  private static @Nullable Reply successfulReply(Tx tx, AttemptRow attempt) {
    return tx.find(
            "SELECT status, body, location FROM reply WHERE attempt_id = ? AND status BETWEEN 200 AND 299"
                + " ORDER BY verdict = 'submitted' DESC, send DESC LIMIT 1",
            row -> requireNonNull(row.reply()).at(row.textOrNull("location")),
            attempt.id())
        .orElse(null);
  }

  /** Can be repeated, and can come after a reply, a decision or another look-up. */
  public void record(Begun begun, LookupClient.Result result) {
    schedule
        .ledger()
        .change(
            tx ->
                AttemptRow.find(tx, begun.attemptId())
                    .filter(
                        attempt ->
                            !tx.exists(
                                "SELECT 1 FROM list WHERE id = ? AND purged_at IS NOT NULL",
                                attempt.listId()))
                    .ifPresent(attempt -> record(tx, attempt, begun, result)));
  }

  private void record(Tx tx, AttemptRow attempt, Begun begun, LookupClient.Result result) {
    Verdict verdict = result.verdict();
    Instant allowed =
        tx.now()
            .plus(Collections.min(List.of(result.retryAfter(), schedule.lookup().giveUpAfter())));
    if (result.overloaded() && allowed.isAfter(tx.now())) {
      LookupSchedule.delayAll(tx, allowed);
    }
    LookupRow row = LookupRow.of(tx, attempt);
    if (row.ended()) {
      return; // Another look-up has given the result meanwhile, and its pages are the evidence.
    }
    LookupRow.answered(
        tx, attempt, verdict, Collections.max(List.of(tx.now().plus(row.pause(tx)), allowed)));
    if (!result.pages().isEmpty()) {
      LookupRow.replacePages(tx, attempt, begun.sends(), result.pages());
    }
    if (!coversEverySend(attempt, begun.sends(), verdict)) {
      return;
    }
    if (verdict.kind() != Verdict.Kind.SUBMITTED) {
      LookupRow.end(tx, attempt);
    }
    Instant calledAt = Submissions.calledAt(tx, attempt);
    if (attempt.state() == AttemptState.ENDED) {
      LateReplies.checkLookup(tx, attempt, begun.call().entries(), verdict, calledAt);
    } else if (attempt.state() != AttemptState.PARKED || verdict.isClear()) {
      VerdictEffects.applyLate(tx, attempt, begun.call().entries(), verdict, calledAt);
    }
  }

  /**
   * A send that came after the look-up began may be charged, whatever the look-up found. And a
   * provider need not keep the key of a call that it turned down at once: a resend may then be
   * charged while a look-up that lags still shows the refusal.
   */
  static boolean coversEverySend(AttemptRow attempt, int sendsBefore, Verdict verdict) {
    boolean chargedSomebody =
        verdict.othersCharged() && verdict.reasons().size() < attempt.entries();
    return switch (verdict.kind()) {
      case ACCEPTED, SUBMITTED -> true;
      case NAMED, REFUSED, CLOSED ->
          attempt.sends() == 1
              || (sendsBefore == attempt.sends() && (chargedSomebody || attempt.wasSubmitted()));
      case DEFERRED, UNCLEAR -> false;
    };
  }
}
