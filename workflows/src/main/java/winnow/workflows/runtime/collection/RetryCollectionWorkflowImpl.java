package winnow.workflows.runtime.collection;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.Workflow;
import java.time.ZoneOffset;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.RetryCollectionWorkflow;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.BankActivities;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.InputFields;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.Priorities;

/** Lists the retries that are due, then starts children, as a daily run does with its list. */
public final class RetryCollectionWorkflowImpl extends CollectingRun
    implements RetryCollectionWorkflow {
  @Override
  public Totals collect(@Nullable JsonNode json) {
    InputFields input = InputFields.optional(json, "no input, or {\"by\": \"your name\"}.", "by");
    ListOrigin origin = ListOrigin.ofThisRun(null, input.by());
    view.show(CollectionState.COLLECTING, "Listing the retries that are due.", "");
    BankActivities bank =
        ActivityStubs.queued(
            BankActivities.class, "List the retries that are due", Priorities.INHERITED);
    return storeList(origin, Cause.LEDGER, () -> Optional.ofNullable(bank.listDueRetries(origin)))
        .map(list -> runToEnd(list, () -> new ParentSteps(this).collectInChildren(list)))
        .orElseGet(() -> noneIsReady(origin));
  }

  private Totals noneIsReady(ListOrigin origin) {
    // A workflow knows no zone, and these totals belong to no list.
    Totals none = Totals.none(origin.dueDate(ZoneOffset.UTC));
    Workflow.upsertMemo(Map.of(Visibility.TOTALS, none));
    view.show(
        CollectionState.DONE,
        "No retry is ready to be sent.",
        "The operator workflow's update `planned_retries` lists any that wait, as for the source to confirm them.");
    return none;
  }
}
