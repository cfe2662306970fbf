package winnow.workflows.runtime.collection;

import java.util.Optional;
import winnow.workflows.Cause;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.Step;
import winnow.workflows.runtime.Versions;

/** How a parent collects a list: it waits for any review, starts its children, and adds up. */
record ParentSteps(CollectingRun run) {
  Step.Done collectInChildren(AssignedBatches assigned) {
    BatchRef batches = assigned.batch();
    // Under cron no later day fires until this run closes, so there it waits for nothing. The
    // children of a held list then wait instead.
    boolean waits = !CollectionInput.underCron();
    if (waits && Versions.has("review")) {
      awaitReview(batches);
    }
    run.updates.awaitRecorded();
    if (!run.cancel.isRequested()) {
      ChildWorkflows children = ChildWorkflows.start(assigned);
      run.view.delegated(assigned);
      run.cancel.onceWritten(children::cancel);
      if (waits) {
        await(children, batches);
      }
      run.updates.awaitRecorded();
    }
    Totals totals = run.outages.onLedger("Add up the outcomes", ledger -> ledger.totals(batches));
    return new Step.Done(null, totals, null);
  }

  private void awaitReview(BatchRef batches) {
    while (true) {
      run.updates.awaitRecorded();
      Optional<String> held =
          run.outages.onLedger(
              "Is the list held for review?",
              ledger -> Optional.ofNullable(ledger.heldForReview(batches)));
      if (held.isEmpty()) {
        return;
      }
      Step.Parked parked = new Step.Parked(Cause.REVIEW, held.get(), null);
      run.view.parked(parked, null, false);
      run.timer.after(parked);
    }
  }

  private void await(ChildWorkflows children, BatchRef batches) {
    if (Overviews.isOnPages()) {
      children.awaitAll(
          () -> Optional.ofNullable(Overviews.toShow(batches)).ifPresent(run.view::progress));
    } else {
      children.awaitAll();
    }
  }
}
