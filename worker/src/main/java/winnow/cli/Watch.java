package winnow.cli;

import static java.util.Objects.requireNonNull;

import io.temporal.failure.ApplicationFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.failure.TerminatedFailure;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import winnow.ledger.Ledger;
import winnow.ledger.Overview;
import winnow.ledger.Results;
import winnow.starter.CollectionHandle;
import winnow.workflows.CollectionState;
import winnow.workflows.Share;
import winnow.workflows.Status;
import winnow.workflows.Step;
import winnow.workflows.Totals;

/** Follows runs to their end, or until the rest must wait for a person or another day. */
final class Watch {
  enum Ending {
    FINISHED,
    WAITING,
    FAILED
  }

  private static final long LOOK_MILLIS = 200;

  /** After this many looks with no progress, and again after as many, ask what holds things up. */
  private static final int QUIET_LOOKS = 5;

  /** How many times running to be told that the source is down, or that there is no worker. */
  private static final int OUTAGE_ASKS = 4;

  private static final int NO_WORKER_ASKS = 30;

  private final Terminal terminal;
  private final Ledger ledger;
  private final Overview overview;
  private final Duration patience;
  private final Function<CollectionHandle, Optional<Status>> status;
  private final BooleanSupplier hasWorker;
  private final Map<CollectionHandle, CompletableFuture<Totals>> results = new LinkedHashMap<>();
  private Set<String> lastSaid = Set.of();
  private int outageAsks;
  private int noWorkerAsks;

  Watch(
      Terminal terminal,
      Ledger ledger,
      Duration patience,
      Function<CollectionHandle, Optional<Status>> status,
      BooleanSupplier hasWorker) {
    this.terminal = terminal;
    this.ledger = ledger;
    this.overview = new Overview(ledger);
    this.patience = patience;
    this.status = status;
    this.hasWorker = hasWorker;
  }

  Ending follow(List<CollectionHandle> runs) {
    runs.forEach(run -> results.put(run, run.resultAsync()));
    CompletableFuture<Boolean> allEnded =
        CompletableFuture.allOf(results.values().toArray(CompletableFuture<?>[]::new))
            .handle((none, failure) -> true);
    try (Progress progress = new Progress(terminal)) {
      int quiet = 0;
      while (!allEnded.copy().completeOnTimeout(false, LOOK_MILLIS, TimeUnit.MILLISECONDS).join()) {
        quiet = progress.show(counts()) ? 0 : quiet + 1;
        if (quiet > 0 && quiet % QUIET_LOOKS == 0 && onlyWaitingIsLeft()) {
          return Ending.WAITING;
        }
      }
      var unused = progress.show(counts());
    }
    Ending ending = Ending.FINISHED;
    for (CompletableFuture<Totals> result : results.values()) {
      try {
        result.join();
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

  private Optional<Share> list(CollectionHandle run) {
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
                    .map(list -> Results.totals(ledger, list.batch()))
                    .or(
                        () ->
                            Optional.ofNullable(
                                run.getValue().isCompletedExceptionally()
                                    ? null
                                    : run.getValue().getNow(null)))
                    .stream())
        .reduce(Totals::plus);
  }

  private boolean onlyWaitingIsLeft() {
    noWorkerAsks = hasWorker.getAsBoolean() ? 0 : noWorkerAsks + 1;
    if (noWorkerAsks > 0) {
      return noWorkerAsks >= NO_WORKER_ASKS;
    }
    Set<String> reasons = new LinkedHashSet<>();
    boolean moving = false;
    boolean outage = false;
    for (CollectionHandle run : results.keySet()) {
      if (requireNonNull(results.get(run)).isDone()) {
        continue;
      }
      if (list(run).isEmpty()) {
        Optional<Status> stuck =
            status
                .apply(run)
                .filter(
                    now ->
                        now.state() == CollectionState.WAITING
                            || now.state() == CollectionState.NEEDS_ATTENTION);
        stuck.ifPresent(now -> reasons.add(now.detail()));
        outage |= stuck.isPresent();
        moving |= stuck.isEmpty();
        continue;
      }
      for (Overview.OpenBatch batch : overview.openOf(run.listId().orElseThrow())) {
        if (batch.obstacle() instanceof Step.Parked parked) {
          reasons.add("Needs attention (" + parked.cause().word() + "): " + parked.why());
        } else if (batch.obstacle() instanceof Step.Waiting waiting) {
          reasons.add(waiting.why());
          moving |= waiting.atMost() != null && waiting.atMost().compareTo(patience) <= 0;
        } else {
          moving = true;
        }
      }
    }
    reasons.stream().filter(reason -> !lastSaid.contains(reason)).limit(3).forEach(terminal::note);
    lastSaid = reasons;
    outageAsks = outage ? outageAsks + 1 : 0;
    return !moving && !reasons.isEmpty() && (!outage || outageAsks >= OUTAGE_ASKS);
  }
}
