package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.BatchState;
import winnow.ledger.store.ReviewHolds;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** Works out, by reading alone, what a batch's workflow should do next and what it waits for. */
public final class NextStep {
  private final Tx tx;
  private final @Nullable String brake;
  private final boolean outage;
  private final Map<Long, Optional<String>> reviews = new HashMap<>();

  public NextStep(Tx tx) {
    this.tx = tx;
    this.brake = Brake.reason(tx).orElse(null);
    // Doubts that are being resent need nobody yet, so they pull no brake. Unless new batches wait
    // behind them, a long outage would leave every one of them in doubt.
    int limit = tx.policy().pauseAfter();
    this.outage =
        limit > 0
            && tx.policy().resending() != null
            && tx.count(
                    "SELECT COUNT(*) FROM attempt WHERE state IN ('calling', 'resending') AND (state = 'resending' OR sends > 1)"
                        + " AND claimed_at > (SELECT healthy_at FROM control)")
                >= limit;
  }

  /** The workflow's next step. Empty if it takes a writing transaction to find out. */
  static Optional<Step> of(Tx tx, BatchRef ref, @Nullable BatchRow batch) {
    if (batch == null) {
      return Optional.of(
          new Step.Parked(
              Cause.LEDGER,
              "This worker's ledger does not know this batch: it is another ledger, or an old copy.",
              null));
    }
    AttemptRow attempt = batch.attempt(tx).orElse(null);
    if (BatchState.of(batch, attempt, tx.now()) == BatchState.FINISHED) {
      return Optional.of(
          new Step.Done(
              attempt == null ? null : attempt.call(), WorkflowResults.totals(tx, ref), null));
    }
    if (attempt != null
        && attempt.state() == AttemptState.ENDED
        && batch.filteredRound() > ref.round()
        && batch.stoppedBy() == null
        && !batch.finished()) {
      return Optional.of(WorkflowResults.refusal(tx, batch));
    }
    return new NextStep(tx).obstacle(batch, attempt);
  }

  /** A {@link Step.Waiting} or a {@link Step.Parked}, if anything is in the way. */
  public Optional<Step> obstacle(BatchRow batch, @Nullable AttemptRow attempt) {
    return switch (BatchState.of(batch, attempt, tx.now())) {
      case LAPSED, CLOSING, FINISHED -> Optional.empty();
      case CALLING ->
          waiting(
              "A call is in flight, or its worker has died. That is known by ",
              requireNonNull(attempt).deadline().plus(AttemptRow.GRACE).plusMillis(1));
      case SUBMITTED -> Optional.of(Submissions.waiting(tx, requireNonNull(attempt)));
      case IN_DOUBT -> parked(Cause.IN_DOUBT, requireNonNull(attempt));
      case CONTRADICTED ->
          parked(
              Cause.CONTRADICTED,
              AttemptRow.find(tx, requireNonNull(batch.contradicted())).orElseThrow());
      case PARKED -> parked(Cause.REFUSED, requireNonNull(attempt));
      case RESENDING -> reasonToWait(batch, attempt);
      case READY ->
          reviews
              .computeIfAbsent(batch.listId(), list -> ReviewHolds.of(tx, batch))
              .<Step>map(why -> new Step.Parked(Cause.REVIEW, why, null))
              .or(() -> reasonToWait(batch, attempt));
    };
  }

  private static Optional<Step> parked(Cause cause, AttemptRow attempt) {
    return Optional.of(new Step.Parked(cause, attempt.why(), attempt.call()));
  }

  private Optional<Step> reasonToWait(BatchRow batch, @Nullable AttemptRow attempt) {
    boolean resend = attempt != null && attempt.state() == AttemptState.RESENDING;
    String doubt =
        resend
            ? " Money may have moved, so only the same request will be sent, under the same key."
            : "";
    if (brake != null) {
      return Optional.of(
          new Step.Waiting(
              "The brake is on (" + brake + "). `winnow resume` lifts it." + doubt, null));
    }
    Optional<BusinessCalendar.Closed> closed =
        tx.calendar().closedFor(batch.collectionDate(), tx.now());
    if (closed.isPresent()) {
      return waiting(
          "Nothing is sent now: " + closed.get().why() + "." + doubt + " It waits until ",
          closed.get().until());
    }
    if (attempt != null && batch.notBefore() != null && tx.now().isBefore(batch.notBefore())) {
      return waiting(
          attempt.why() + (resend ? doubt : " No money moved.") + " It waits until ",
          batch.notBefore());
    }
    return outage && !resend
        ? Optional.of(
            new Step.Waiting(
                "Several calls in a row got no clear reply. It waits until a resend gets one.",
                Duration.ofSeconds(30)))
        : Optional.empty();
  }

  private Optional<Step> waiting(String why, Instant until) {
    return Optional.of(
        new Step.Waiting(
            why + tx.calendar().show(until) + ".",
            Duration.between(tx.now(), until).plusMillis(1)));
  }
}
