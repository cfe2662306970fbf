package winnow.ledger.sending;

import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Brake;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** What keeps a batch from moving now, as far as reading can tell. */
public final class NextStep {
  private final Tx tx;
  private final @Nullable String brake;
  private final boolean outage;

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
    if (batch.finished() && batch.contradicted() == null) {
      return Optional.of(
          new Step.Done(attempt == null ? null : attempt.call(), WorkflowResults.totals(tx, ref)));
    }
    if (attempt != null
        && attempt.state() == AttemptState.SETTLED
        && batch.filteredRound() > ref.round()
        && batch.stoppedBy() == null
        && !batch.finished()) {
      return Optional.of(WorkflowResults.refusal(tx, batch));
    }
    return new NextStep(tx).obstacle(batch, attempt);
  }

  /** A {@link Step.Waiting} or a {@link Step.Parked}, if anything is in the way. */
  public Optional<Step> obstacle(BatchRow batch, @Nullable AttemptRow attempt) {
    AttemptState state = attempt == null ? AttemptState.SETTLED : attempt.state();
    if (attempt != null && attempt.hasLapsed(tx.now())) {
      return Optional.empty();
    }
    if (attempt != null && state == AttemptState.CALLING) {
      return waiting(
          "A call is in flight, or its worker has died. That is known by ",
          attempt.deadline().plus(AttemptRow.GRACE).plusMillis(1));
    }
    if (attempt != null && state == AttemptState.IN_DOUBT) {
      return Optional.of(new Step.Parked(Cause.IN_DOUBT, attempt.why(), attempt.call()));
    }
    if (batch.contradicted() != null && state != AttemptState.RESENDING) {
      AttemptRow late = AttemptRow.find(tx, batch.contradicted()).orElseThrow();
      return Optional.of(new Step.Parked(Cause.CONTRADICTED, late.why(), late.call()));
    }
    if (batch.stoppedBy() != null || batch.open() == 0) {
      return Optional.empty();
    }
    if (attempt != null && state == AttemptState.REFUSED) {
      return Optional.of(new Step.Parked(Cause.REFUSED, attempt.why(), attempt.call()));
    }
    return gate(batch, attempt);
  }

  private Optional<Step> gate(BatchRow batch, @Nullable AttemptRow attempt) {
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
