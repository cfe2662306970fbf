package winnow.workflows.runtime.collection;

import io.temporal.failure.CanceledFailure;
import java.util.Optional;
import java.util.function.Supplier;
import winnow.workflows.Cause;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.PollTimer;
import winnow.workflows.runtime.Priorities;

/** How the run of one batch learns its next step, and waits while it cannot send. */
record BatchSteps(CollectingRun run) {
  /** What the ledger gives in place of a call. Empty if it is time to send. */
  Optional<Step> obstacle(AssignedBatches assigned) {
    return next(() -> look(assigned), () -> look(assigned));
  }

  /**
   * Runs the activity that sends. If that fails, the ledger is asked before it runs again: when a
   * worker dies during a call, the doubt must show without another wait on the task queue.
   */
  Step sending(AssignedBatches assigned, Supplier<Step> activity) {
    Supplier<Optional<Step>> send = () -> Optional.of(activity.get());
    return next(send, () -> look(assigned).or(send)).orElseThrow();
  }

  private static Optional<Step> look(AssignedBatches assigned) {
    return Optional.ofNullable(ActivityStubs.local("Read the ledger").look(assigned.batch()));
  }

  private Optional<Step> next(Supplier<Optional<Step>> first, Supplier<Optional<Step>> again) {
    Optional<Step> step =
        run.outages.untilItWorks(Cause.LEDGER, afterUpdates(first), afterUpdates(again));
    // A batch that the ledger does not know has no other way to end.
    if (run.cancel.isRequested()
        && step.orElse(null) instanceof Step.Parked parked
        && parked.cause() == Cause.LEDGER) {
      run.view.endedEarly();
      throw new CanceledFailure(parked.why());
    }
    return step;
  }

  private <T> Supplier<T> afterUpdates(Supplier<T> activity) {
    return () -> {
      run.updates.awaitRecorded();
      return activity.get();
    };
  }

  /** Shows why the batch is waiting or parked, and returns when it is time to ask again. */
  void await(AssignedBatches assigned, Step step) {
    Step shown = step instanceof Step.LookUp lookUp ? lookUp.meanwhile() : step;
    if (shown instanceof Step.Parked parked) {
      RunOverview overview = parked.call() == null ? null : Overviews.toShow(assigned.batch());
      run.view.parked(parked, overview, run.cancel.isRequested());
    } else if (shown instanceof Step.Waiting waiting && !run.view.shows(waiting)) {
      run.view.waiting(waiting, Overviews.toShow(assigned.batch()));
    }
    // When the history is very long, the look-up workflow takes over, so that it grows more slowly.
    if (!(step instanceof Step.LookUp lookUp) || PollTimer.historyIsVeryLong()) {
      run.timer.after(shown);
    } else if (!lookUp.dueIn().isZero()) {
      run.timer.untilDue(lookUp);
    } else if (!lookUp(lookUp.attempt())) {
      run.timer.after(shown);
    }
  }

  /** Returns false if no look-up was due after all. */
  private boolean lookUp(String attempt) {
    CollectionActivities activities =
        ActivityStubs.queued("Look up the call's result", Priorities.ofLookup());
    return run.outages.untilItWorks(Cause.LEDGER, () -> activities.lookUp(attempt));
  }
}
