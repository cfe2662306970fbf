package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.control.Brake;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.control.LedgerIdentity;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.BatchState;
import winnow.ledger.store.Closing;
import winnow.ledger.store.NewAttempt;
import winnow.ledger.store.Transitions;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Protocol;
import winnow.provider.Verdict;
import winnow.provider.WrittenRequest;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;

/** The first of a call's two transactions: it records the attempt before anything is sent. */
public record Claims(Ledger ledger, Protocol protocol) {
  /**
   * A few are enough. A claim holds every writer's lock, so a fault in it must not loop for ever.
   */
  private static final int MOST_PASSES = 10;

  /** What a claim comes to. */
  public sealed interface Result {
    /** The attempt is on record, and may be sent. */
    record Send(Attempt attempt) implements Result {}

    /** Nothing is sent, and the workflow takes this step. */
    record NoCall(Step step) implements Result {}
  }

  /** The next step, unless it takes a claim to find it. It holds up no writer. */
  public Optional<Step> look(BatchRef ref) {
    return ledger.snapshot(tx -> NextStep.of(tx, ref, BatchRow.find(tx, ref).orElse(null)));
  }

  /** Writes the batch's next request, if it is ready for one. That holds up no writer. */
  public @Nullable PreparedCall prepare(BatchRef ref) {
    if (ledger.read(tx -> UsersOnHold.areIn(tx, ref))) {
      ledger.change(tx -> screenEarly(tx, ref));
    }
    return PreparedCall.of(ledger, ref, protocol);
  }

  /**
   * Skips entries as the claim would. Users on hold come in most batches, and the claim would
   * otherwise write each request twice, while a place with the provider stands idle.
   */
  private static void screenEarly(Tx tx, BatchRef ref) {
    BatchRow batch = BatchRow.find(tx, ref).orElse(null);
    if (NextStep.of(tx, ref, batch).isEmpty()
        && requireNonNull(batch).state(tx) == BatchState.READY) {
      LedgerBinding.requireInWorker(tx);
      Screening screening = new Screening(tx, batch, Candidate.pendingIn(tx, batch));
      if (screening.waitFor() == null) {
        leaveOut(tx, batch, screening.keptOut());
      }
    }
  }

  private static void leaveOut(Tx tx, BatchRow batch, List<Closing> keptOut) {
    if (!keptOut.isEmpty()) {
      Outcomes.close(tx, batch, batch.round(), keptOut);
      Outcomes.release(tx, batch);
    }
  }

  /**
   * Claims the entries that may be sent.
   *
   * @param prepared from {@link #prepare}. It is written again if screening takes one of its
   *     entries out.
   * @param unsendable why no call can be made, if none can. That is then the attempt's verdict.
   * @param remembered an attempt that this process saw committed, and that must still be there
   */
  public Result claim(
      BatchRef ref,
      @Nullable PreparedCall prepared,
      @Nullable Verdict unsendable,
      @Nullable Call remembered) {
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      PreparedCall call = pass == 0 ? prepared : prepare(ref);
      Optional<Result> result =
          ledger.write(
              tx -> lostAttempt(tx, remembered).or(() -> claim(tx, ref, call, unsendable)));
      if (result.isPresent()) {
        return result.get();
      }
    }
    return new Result.NoCall(
        new Step.Waiting("Its entries kept changing while its request was written.", null));
  }

  private static Optional<Result> lostAttempt(Tx tx, @Nullable Call remembered) {
    if (remembered == null || !LedgerIdentity.lacks(tx, remembered)) {
      return Optional.empty();
    }
    String why = "the ledger has lost attempt " + remembered.attempt() + ", so it is an old copy";
    Brake.pull(tx, why); // The other workers may remember nothing.
    return Optional.of(
        new Result.NoCall(
            new Step.Parked(
                Cause.LEDGER,
                "Nothing is sent: "
                    + why
                    + ". Put the right one back, or see `winnow adopt-ledger --help`.",
                null)));
  }

  /** Empty if the request must be written again first. */
  private static Optional<Result> claim(
      Tx tx, BatchRef ref, @Nullable PreparedCall prepared, @Nullable Verdict unsendable) {
    // Each pass has a result, or moves the batch one state on.
    for (int pass = 0; pass < MOST_PASSES; pass++) {
      BatchRow found = BatchRow.find(tx, ref).orElse(null);
      Optional<Step> step = NextStep.of(tx, ref, found);
      if (step.isPresent()) {
        return step.map(Result.NoCall::new);
      }
      LedgerBinding.requireInWorker(tx);
      BatchRow batch = requireNonNull(found);
      BatchState state = batch.state(tx);
      if (state == BatchState.READY && (prepared == null || !prepared.stillFits(tx, batch))) {
        return Optional.empty();
      }
      Optional<Result> result = advance(tx, batch, state, prepared);
      if (unsendable != null && result.orElse(null) instanceof Result.Send send) {
        ReplyRecorder.record(tx, send.attempt(), new Answer(unsendable, null, tx.now()));
      } else if (result.isPresent()) {
        return result;
      }
    }
    throw new IllegalStateException(
        ref.childId()
            + " did not reach a new state within "
            + MOST_PASSES
            + " passes of one claim");
  }

  private static Optional<Result> advance(
      Tx tx, BatchRow batch, BatchState state, @Nullable PreparedCall prepared) {
    return switch (state) {
      case READY -> send(tx, batch, requireNonNull(prepared));
      case RESENDING ->
          Resends.claim(tx, batch, batch.attempt(tx).orElseThrow()).map(Result.Send::new);
      case LAPSED -> {
        VerdictEffects.lapse(tx, batch.attempt(tx).orElseThrow());
        yield Optional.empty();
      }
      case CLOSING -> {
        VerdictEffects.stop(tx, batch);
        yield Optional.empty();
      }
      case CALLING, SUBMITTED, IN_DOUBT, CONTRADICTED, PARKED, FINISHED ->
          throw new IllegalStateException(
              batch.workflowId() + " cannot be claimed while it is " + state);
    };
  }

  private static Optional<Result> send(Tx tx, BatchRow batch, PreparedCall prepared) {
    Screening screening = new Screening(tx, batch, prepared.pending);
    if (screening.waitFor() != null) {
      return Optional.of(
          new Result.NoCall(
              new Step.Waiting(
                  "One of its users is in a call of "
                      + screening.waitFor()
                      + ". It waits for that call to end.",
                  Duration.ofSeconds(5))));
    }
    List<Closing> keptOut =
        screening.keptOut().isEmpty() ? invalidBy(prepared.request) : screening.keptOut();
    if (!screening.newTryNumbers().isEmpty()) {
      Transitions.setTryNumbers(tx, batch, screening.newTryNumbers());
      prepared.discard();
    }
    leaveOut(tx, batch, keptOut);
    if (!keptOut.isEmpty() || !screening.newTryNumbers().isEmpty()) {
      return Optional.empty();
    }
    if (prepared.request instanceof WrittenRequest.Body body) {
      NewAttempt.Request request =
          new NewAttempt.Request(body.bytes(), prepared.valueDate, body.reordered());
      AttemptRow attempt =
          Transitions.begin(
              tx, batch, new NewAttempt(prepared.attemptId, prepared.call.size(), request));
      return Optional.of(
          new Result.Send(
              new Attempt(
                  attempt.id(),
                  1,
                  batch.workflowId(),
                  prepared.call,
                  body.bytes(),
                  attempt.deadline())));
    }
    AttemptRow unsent = Transitions.begin(tx, batch, NewAttempt.withoutRequest(batch.open()));
    VerdictEffects.park(
        tx,
        batch.reread(tx),
        unsent,
        new Verdict.Refused(
            "Nothing was sent. " + ((WrittenRequest.Failed) prepared.request).why()));
    return Optional.empty();
  }

  static List<Closing> invalidBy(WrittenRequest request) {
    return request instanceof WrittenRequest.SomeEntriesFail some
        ? some.reasonsByPosition().entrySet().stream()
            .map(failure -> new Closing(failure.getKey(), Outcome.INVALID, failure.getValue()))
            .toList()
        : List.of();
  }
}
