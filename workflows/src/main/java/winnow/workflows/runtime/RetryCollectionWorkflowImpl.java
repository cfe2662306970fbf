package winnow.workflows.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.Workflow;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Approval;
import winnow.workflows.CollectionState;
import winnow.workflows.RetryCollectionWorkflow;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.ListOrigin;

/** Lists the retries that are due, then starts children, as a daily run does with its list. */
public final class RetryCollectionWorkflowImpl implements RetryCollectionWorkflow {
  private final RunStatusView view = new RunStatusView();
  private final PollTimer timer = new PollTimer();
  private final RunSteps run = new RunSteps(view, timer);

  @Override
  public Totals collect() {
    ListOrigin origin = ListOrigin.ofThisRun(null, null);
    AssignedBatches assigned = run.listDueRetries(origin);
    if (assigned == null) {
      // A workflow knows no zone, and these totals belong to no list.
      Totals none = new Totals(origin.dueDate(ZoneOffset.UTC), 0, 0, 0, 0, 0, 0, 0, 0, List.of());
      Workflow.upsertMemo(Map.of(Visibility.TOTALS, none));
      view.show(CollectionState.DONE, "No retry is due.", "");
      return none;
    }
    return run.runToEnd(assigned, () -> run.delegate(assigned));
  }

  @Override
  public Status status() {
    return view.status();
  }

  @Override
  public String approve(@Nullable JsonNode approval) {
    return run.approve(Approval.parse(approval));
  }

  @Override
  public void validateApproval(@Nullable JsonNode approval) {
    Approval.parse(approval);
  }

  @Override
  public void wake(@Nullable JsonNode why) {
    timer.wake();
  }
}
