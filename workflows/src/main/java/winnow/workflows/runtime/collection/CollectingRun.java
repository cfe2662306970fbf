package winnow.workflows.runtime.collection;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.failure.TemporalFailure;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.CollectingWorkflow;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.format.InputFields;
import winnow.workflows.page.RunStatusView;
import winnow.workflows.runtime.OutageLoop;
import winnow.workflows.runtime.PollTimer;

/** What the three collecting workflows share: their handlers, and how a run begins and ends. */
public abstract class CollectingRun implements CollectingWorkflow {
  final RunStatusView view = new RunStatusView();
  final PollTimer timer = new PollTimer();
  final OutageLoop outages = new OutageLoop(view, timer);
  final CancelRequest cancel = new CancelRequest(outages, timer);
  final RunUpdates updates = new RunUpdates(cancel, timer);
  final Overviews overviews = new Overviews(outages);

  /** Runs an activity that stores a list, until it works or the run is cancelled. */
  final <T> T storeList(ListOrigin origin, Cause likely, Supplier<T> activity) {
    try {
      return outages.untilItWorks(likely, activity);
    } catch (TemporalFailure end) {
      // A try may have stored the list without saying so.
      cancel.writeIfRequested(BatchRef.allOf(origin.runId()));
      view.endedEarly();
      throw end;
    }
  }

  /**
   * Runs {@code work} to its end. A cancel does not interrupt it: it is written to the ledger,
   * which then sends nothing more, while a call in flight or a doubt stays in sight.
   */
  final Totals runToEnd(AssignedBatches assigned, Supplier<Step.Done> work) {
    updates.areAbout(assigned.batch());
    view.collecting(assigned);
    cancel.writeWhenRequested(assigned.batch());
    return CancelRequest.uninterrupted(
        () -> {
          Step.Done done = work.get();
          RunOverview overview = overviews.toClose(assigned.batch(), done.overview());
          view.writeMemo(done, overview);
          updates.awaitRecorded();
          view.done(done.totals(), overview);
          return done.totals();
        });
  }

  @Override
  public final Status status() {
    return view.status();
  }

  @Override
  public final String approve(@Nullable JsonNode approval) {
    return updates.approve(Approval.parse(approval));
  }

  @Override
  public final void validateApproval(@Nullable JsonNode approval) {
    InputFields.requireFilledIn(approval);
    Approval.parse(approval);
  }

  @Override
  public final void wake(@Nullable JsonNode why) {
    timer.wake();
  }
}
