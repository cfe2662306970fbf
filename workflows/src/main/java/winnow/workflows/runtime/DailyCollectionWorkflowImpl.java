package winnow.workflows.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;
import winnow.workflows.DailyCollectionWorkflow;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.format.InputFields;

/** Fetch, then start children. It never continues-as-new, which would end a cron series. */
public final class DailyCollectionWorkflowImpl implements DailyCollectionWorkflow {
  private static final String SHAPE = "no input, or {\"collection_date\": \"2027-01-04\"}.";

  private final RunStatusView view = new RunStatusView();
  private final RunSteps run = new RunSteps(view, new PollTimer());

  @Override
  public Totals collect(@Nullable JsonNode json) {
    boolean bare = json == null || json.isNull();
    AssignedBatches assigned =
        run.fetch(
            bare ? null : new InputFields(json, SHAPE, "collection_date").date("collection_date"));
    return run.runToEnd(assigned, () -> run.delegate(assigned));
  }

  @Override
  public Status status() {
    return view.status();
  }
}
