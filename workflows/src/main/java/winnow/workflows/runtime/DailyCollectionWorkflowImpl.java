package winnow.workflows.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Approval;
import winnow.workflows.DailyCollectionWorkflow;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.DueDates;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.InputFields;

/** Fetch, then start children. It never continues-as-new, which would end a cron series. */
public final class DailyCollectionWorkflowImpl implements DailyCollectionWorkflow {
  private static final String SHAPE =
      "no input, or {\"collection_date\": \"2027-01-04\"}, where \"by\" is optional too.";

  private final RunStatusView view = new RunStatusView();
  private final PollTimer timer = new PollTimer();
  private final RunSteps run = new RunSteps(view, timer);

  @Override
  public Totals collect(@Nullable JsonNode json) {
    InputFields fields =
        json == null || json.isNull()
            ? null
            : new InputFields(json, SHAPE, "collection_date", "by");
    ListOrigin origin =
        fields == null
            ? ListOrigin.ofThisRun(null, null)
            : ListOrigin.ofThisRun(fields.date("collection_date"), fields.by());
    DueDates due = run.dueDates(origin);
    if (due != null) {
      return ScheduledFiring.run(due, view);
    }
    AssignedBatches assigned = run.fetch(origin);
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
