package winnow.cli.collect;

import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TerminatedFailure;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import winnow.cli.support.Terminal;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.Returns;
import winnow.ledger.store.WorkflowResults;
import winnow.starter.CollectionHandle;
import winnow.workflows.Amounts;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;

/** Follows a run to its end, or until the rest must wait for a person or another day. */
final class RunFollower {
  enum Ending {
    FINISHED,
    WAITING,
    FAILED
  }

  private static final long LOOK_MILLIS = 200;

  /** After this many looks with no progress, and again after as many, ask what holds things up. */
  private static final int QUIET_LOOKS = 5;

  private final Terminal terminal;
  private final Ledger ledger;
  private final OpenBatches batches;
  private final StallDetector stalls;
  private final CollectionHandle run;
  private final CompletableFuture<Totals> result;

  RunFollower(Terminal terminal, Ledger ledger, StallDetector stalls, CollectionHandle run) {
    this.terminal = terminal;
    this.ledger = ledger;
    this.batches = new OpenBatches(ledger);
    this.stalls = stalls;
    this.run = run;
    this.result = run.resultAsync();
  }

  Ending follow() {
    CompletableFuture<Boolean> ended = result.handle((totals, failure) -> true);
    try (ProgressBar progress = new ProgressBar(terminal)) {
      int quiet = 0;
      while (!ended.copy().completeOnTimeout(false, LOOK_MILLIS, TimeUnit.MILLISECONDS).join()) {
        quiet = showProgress(progress) ? 0 : quiet + 1;
        if (quiet > 0 && quiet % QUIET_LOOKS == 0 && stalls.onlyWaitingIsLeft(run)) {
          return Ending.WAITING;
        }
      }
      var unused = showProgress(progress);
    }
    try {
      result.join();
    } catch (CompletionException e) {
      terminal.note(why(e));
      return Ending.FAILED;
    }
    if (run.endedCancelled()) {
      terminal.note("The run was cancelled.");
      return Ending.FAILED;
    }
    return Ending.FINISHED;
  }

  private static String why(Throwable failure) {
    for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
      if (cause instanceof ApplicationFailure refusal) {
        return refusal.getOriginalMessage();
      } else if (cause instanceof CanceledFailure || cause instanceof TerminatedFailure) {
        return "The run was " + (cause instanceof CanceledFailure ? "cancelled." : "terminated.");
      }
    }
    return "The run's end is not known: " + failure.getMessage();
  }

  private Optional<AssignedBatches> list() {
    return run.listId().flatMap(batches::list);
  }

  /** Returns whether anything has moved. */
  private boolean showProgress(ProgressBar progress) {
    return list().map(batches::counts).map(progress::show).orElse(false);
  }

  /** From the ledger or, where this machine's does not know the list, from the run's result. */
  Optional<Totals> totals() {
    return list()
        .map(list -> WorkflowResults.totals(ledger, list.batch()))
        .or(
            () ->
                Optional.ofNullable(
                    result.isCompletedExceptionally() ? null : result.getNow(null)));
  }

  Returns returns() {
    return list().map(list -> Returns.of(ledger, list.batch())).orElse(Returns.NONE);
  }

  /** Empty where this machine's ledger does not know the list. */
  Optional<Amounts> amounts() {
    return list().map(list -> ledger.snapshot(tx -> WorkflowResults.amounts(tx, list.batch())));
  }
}
