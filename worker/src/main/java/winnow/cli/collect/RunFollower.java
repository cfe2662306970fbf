package winnow.cli.collect;

import static java.util.Objects.requireNonNull;

import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TerminatedFailure;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import winnow.cli.support.Terminal;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.WorkflowResults;
import winnow.starter.CollectionHandle;
import winnow.workflows.Amounts;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;

/** Follows runs to their end, or until the rest must wait for a person or another day. */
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
  private final OpenBatches overview;
  private final StallDetector holdup;
  private final Map<CollectionHandle, CompletableFuture<Totals>> results = new LinkedHashMap<>();

  RunFollower(Terminal terminal, Ledger ledger, StallDetector holdup) {
    this.terminal = terminal;
    this.ledger = ledger;
    this.overview = new OpenBatches(ledger);
    this.holdup = holdup;
  }

  Ending follow(List<CollectionHandle> runs) {
    runs.forEach(run -> results.put(run, run.resultAsync()));
    CompletableFuture<Boolean> allEnded =
        CompletableFuture.allOf(results.values().toArray(CompletableFuture<?>[]::new))
            .handle((none, failure) -> true);
    try (ProgressBar progress = new ProgressBar(terminal)) {
      int quiet = 0;
      while (!allEnded.copy().completeOnTimeout(false, LOOK_MILLIS, TimeUnit.MILLISECONDS).join()) {
        quiet = progress.show(counts()) ? 0 : quiet + 1;
        if (quiet > 0
            && quiet % QUIET_LOOKS == 0
            && holdup.onlyWaitingIsLeft(
                runs.stream().filter(run -> !requireNonNull(results.get(run)).isDone()).toList())) {
          return Ending.WAITING;
        }
      }
      var unused = progress.show(counts());
    }
    Ending ending = Ending.FINISHED;
    for (Map.Entry<CollectionHandle, CompletableFuture<Totals>> result : results.entrySet()) {
      try {
        result.getValue().join();
        if (result.getKey().endedCancelled()) {
          terminal.note("The run was cancelled.");
          ending = Ending.FAILED;
        }
      } catch (CompletionException e) {
        terminal.note(why(e));
        ending = Ending.FAILED;
      }
    }
    return ending;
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

  private Optional<AssignedBatches> list(CollectionHandle run) {
    return run.listId().flatMap(overview::list);
  }

  private List<Totals> counts() {
    return results.keySet().stream()
        .flatMap(run -> list(run).stream())
        .map(overview::counts)
        .toList();
  }

  /** From the ledger or, where this machine's does not know the list, from the run's result. */
  Optional<Totals> totals() {
    return results.entrySet().stream()
        .flatMap(
            run ->
                list(run.getKey())
                    .map(list -> WorkflowResults.totals(ledger, list.batch()))
                    .or(
                        () ->
                            Optional.ofNullable(
                                run.getValue().isCompletedExceptionally()
                                    ? null
                                    : run.getValue().getNow(null)))
                    .stream())
        .reduce(Totals::plus);
  }

  /** Empty where this machine's ledger does not know the list. */
  Optional<Amounts> amounts() {
    return results.keySet().stream()
        .flatMap(run -> list(run).stream())
        .map(list -> ledger.snapshot(tx -> WorkflowResults.amounts(tx, list.batch())))
        .reduce(Amounts::plus);
  }
}
