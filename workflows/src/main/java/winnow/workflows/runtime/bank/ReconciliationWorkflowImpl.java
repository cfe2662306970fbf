package winnow.workflows.runtime.bank;

import io.temporal.failure.TemporalFailure;
import io.temporal.workflow.Workflow;
import java.util.Map;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.Reconciliation;
import winnow.workflows.ReconciliationWorkflow;
import winnow.workflows.Status;
import winnow.workflows.Visibility;
import winnow.workflows.activity.BankActivities;
import winnow.workflows.page.Markdown;
import winnow.workflows.page.RunStatusView;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.OutageLoop;
import winnow.workflows.runtime.PollTimer;
import winnow.workflows.runtime.Priorities;

/**
 * Fetches until it works, and shows what came of it. The ledger knows how far the feed was read.
 */
public final class ReconciliationWorkflowImpl implements ReconciliationWorkflow {
  private final RunStatusView view = new RunStatusView();

  @Override
  public Reconciliation reconcile() {
    view.show(CollectionState.COLLECTING, "Fetching what the bank says of debits.", "");
    BankActivities activities =
        ActivityStubs.queued(
            BankActivities.class, "Fetch and match the bank's lines", Priorities.INHERITED);
    try {
      Reconciliation result =
          new OutageLoop(view, new PollTimer())
              .untilItWorks(Cause.SOURCE, activities::fetchStatement);
      Workflow.upsertMemo(Map.of(Visibility.RECONCILIATION, result));
      view.show(
          CollectionState.DONE,
          result.summary(),
          result.unmatchedReturns() == 0 ? "" : whereToMatch());
      return result;
    } catch (TemporalFailure end) {
      view.endedEarly();
      throw end;
    }
  }

  private static String whereToMatch() {
    return "Each unmatched return needs a person. Open the workflow "
        + Markdown.code(Visibility.operatorId(Workflow.getInfo().getTaskQueue()))
        + ", which lists them and takes the update `match`.";
  }

  @Override
  public Status status() {
    return view.status();
  }
}
