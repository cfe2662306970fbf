package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.time.Instant;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import okio.ByteString;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.jq.Expression;
import winnow.ledger.Policy;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Brake;
import winnow.ledger.store.Entries;
import winnow.ledger.store.LedgerIdentity;
import winnow.ledger.store.Transitions;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Protocol;
import winnow.provider.Verdict;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;

/** The first of a call's two transactions: it records the attempt before anything is sent. */
public record Claims(Ledger ledger, Protocol protocol) {
  /** A few are enough. A claim holds every writer's lock, so a fault in it must not spin. */
  private static final int MOST_PASSES = 10;

  /** What a claim comes to. */
  public sealed interface Turn {
    record Send(Attempt attempt) implements Turn {}

    record Tell(Step step) implements Turn {}
  }

  /** The next step, unless it takes a claim to find it. It holds up no writer. */
  public Optional<Step> look(BatchRef ref) {
    return ledger.snapshot(tx -> NextStep.of(tx, ref, BatchRow.find(tx, ref).orElse(null)));
  }

  /**
   * Claims the entries that may be sent.
   *
   * @param unsendable why no call can be made, if none can: then that is the attempt's verdict
   * @param remembered an attempt that this process saw committed, and that must still be there
   */
  public Turn claim(BatchRef ref, @Nullable Verdict unsendable, @Nullable Call remembered) {
    return ledger.write(
        tx -> {
          if (remembered != null && LedgerIdentity.lacks(tx, remembered)) {
            String why =
                "the ledger has lost attempt " + remembered.attempt() + ", so it is an old copy";
            Brake.pull(tx, why); // The other workers may remember nothing.
            return new Turn.Tell(
                new Step.Parked(
                    Cause.LEDGER,
                    "Nothing is sent: "
                        + why
                        + ". Put the right one back, or see `winnow adopt-ledger --help`.",
                    null));
          }
          // Each pass sends, tells, or moves the batch one state on.
          for (int pass = 0; pass < MOST_PASSES; pass++) {
            BatchRow batch = BatchRow.find(tx, ref).orElse(null);
            Optional<Step> step = NextStep.of(tx, ref, batch);
            Optional<Turn> turn =
                step.isPresent() ? step.map(Turn.Tell::new) : advance(tx, requireNonNull(batch));
            if (unsendable != null && turn.orElse(null) instanceof Turn.Send send) {
              ReplyRecorder.settle(tx, send.attempt(), new Answer(unsendable, null, tx.now()));
            } else if (turn.isPresent()) {
              return turn.get();
            }
          }
          throw new IllegalStateException(ref.childId() + " does not move on");
        });
  }

  private Optional<Turn> advance(Tx tx, BatchRow batch) {
    AttemptRow last = batch.attempt(tx).orElse(null);
    if (last != null && last.hasLapsed(tx.now())) {
      Transitions.lapse(tx, last);
    } else if (batch.stoppedBy() != null || batch.open() == 0) {
      Cancellations.stop(tx, batch);
    } else if (last != null && last.state() == AttemptState.RESENDING) {
      return resend(tx, batch, last);
    } else {
      return send(tx, batch);
    }
    return Optional.empty();
  }

  private Optional<Turn> send(Tx tx, BatchRow batch) {
    Screening screening = Screening.of(tx, batch);
    if (screening.waitFor() != null) {
      return Optional.of(
          new Turn.Tell(
              new Step.Waiting(
                  "One of its users is in a call of "
                      + screening.waitFor()
                      + ". It waits for that call to end.",
                  Duration.ofSeconds(5))));
    }
    if (!screening.keptOut().isEmpty()) {
      Entries.close(tx, batch, batch.round(), screening.keptOut());
      Entries.release(tx, batch);
    }
    List<Entry> entries = screening.send();
    if (entries.isEmpty()) {
      return Optional.empty();
    }
    AttemptRow attempt = AttemptRow.insert(tx, batch, UUID.randomUUID().toString(), entries.size());
    ByteString request;
    try {
      request = protocol.write(entries, attempt.id(), batch.collectionDate());
    } catch (Expression.FailedException e) {
      Transitions.apply(
          tx,
          attempt,
          entries,
          new Verdict.Refused(
              "provider.request failed on this batch, so nothing was sent. A --dry-run shows why."),
          tx.now());
      return Optional.empty();
    }
    tx.update("INSERT INTO request VALUES (?, ?)", attempt.id(), request);
    Entries.noteDebts(tx, batch);
    return Optional.of(
        new Turn.Send(
            new Attempt(
                attempt.id(), 1, batch.workflowId(), entries, request, attempt.deadline())));
  }

  /** The same attempt, the same bytes, the same key. */
  private static Optional<Turn> resend(Tx tx, BatchRow batch, AttemptRow attempt) {
    String against = againstResending(tx, batch, attempt);
    if (against != null) {
      Transitions.park(
          tx,
          batch,
          attempt,
          new Verdict.Unclear(attempt.why() + " It is not resent, since " + against + "."));
      return Optional.empty();
    }
    Instant deadline =
        Collections.min(
            List.of(tx.now().plus(tx.policy().timeout()), requireNonNull(attempt.keyUntil())));
    tx.update(
        "UPDATE attempt SET state = 'calling', sends = sends + 1, deadline = ? WHERE id = ?",
        deadline,
        attempt.id());

    return Optional.of(
        new Turn.Send(
            new Attempt(
                attempt.id(),
                attempt.sends() + 1,
                batch.workflowId(),
                Entries.of(tx, attempt),
                attempt.request(tx).orElseThrow(),
                deadline)));
  }

  /** If the first send never arrived, a resend is a charge, and must not pass a hold. */
  private static @Nullable String againstResending(Tx tx, BatchRow batch, AttemptRow attempt) {
    Policy.Resending resending = tx.policy().resending();
    if (resending == null || !resending.scope().equals(attempt.keyScope())) {
      return "provider.url or provider.idempotency has changed";
    }
    if (batch.contradicted() != null) {
      return "an earlier call's late reply contradicts a decision";
    }
    long held =
        tx.count(
            "SELECT COUNT(*) FROM entry e JOIN hold h ON h.user_key = e.user_key WHERE e.list_id = ? AND e.batch = ? AND e.outcome = 'pending'",
            batch.listId(),
            batch.number());
    return held > 0 ? "one of its users is on hold" : null;
  }
}
