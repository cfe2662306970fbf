package winnow.workflows.runtime.collection;

import io.temporal.api.enums.v1.ParentClosePolicy;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.ChildWorkflowStub;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import winnow.workflows.DailyCollectionWorkflow;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.DueDates;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.page.RunStatusView;

/**
 * One firing of the schedule under {@code calendar.lead_days}. It fetches nothing itself, and
 * starts a daily run for each due date whose sending day is today.
 */
final class ScheduledFiring {
  static Totals run(DueDates due, RunStatusView view) {
    view.firing(due);
    List<Promise<Totals>> results = new ArrayList<>();
    for (LocalDate date : due.dates()) {
      ChildWorkflowStub child =
          Workflow.newUntypedChildWorkflowStub(
              DailyCollectionWorkflow.class.getSimpleName(),
              ChildWorkflowOptions.newBuilder()
                  .setWorkflowId(
                      ListOrigin.scheduledChildId(Workflow.getInfo().getWorkflowId(), date))
                  .setStaticSummary("The list due " + date)
                  // Under cron this run closes at once. Otherwise it closes first only if it is
                  // terminated.
                  .setParentClosePolicy(
                      CollectionInput.underCron()
                          ? ParentClosePolicy.PARENT_CLOSE_POLICY_ABANDON
                          : ParentClosePolicy.PARENT_CLOSE_POLICY_REQUEST_CANCEL)
                  .build());
      results.add(child.executeAsync(Totals.class, Map.of("collection_date", date.toString())));
      var unused = child.getExecution().getFailure(); // Waits until it has started.
    }
    // Under cron no later day fires until this run closes. A child that fails leaves a missing
    // list.
    Totals totals =
        (CollectionInput.underCron() ? Stream.<Promise<Totals>>empty() : results.stream())
            .filter(result -> result.getFailure() == null)
            .map(Promise::get)
            .reduce(Totals::plus)
            .orElse(Totals.none(due.firedOn()));
    Workflow.upsertMemo(Map.of(Visibility.TOTALS, totals));
    view.done(totals, null);
    return totals;
  }

  private ScheduledFiring() {}
}
