package winnow.workflows.runtime.collection;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.DailyCollectionWorkflow;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.CollectionActivities;
import winnow.workflows.activity.DueDates;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.InputFields;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.Priorities;
import winnow.workflows.runtime.Versions;

/**
 * Fetches the due entries, and starts a child for each batch. It never continues-as-new, which
 * would end a cron series.
 */
public final class DailyCollectionWorkflowImpl extends CollectingRun
    implements DailyCollectionWorkflow {
  private static final String SHAPE =
      "no input, or {\"collection_date\": \"2027-01-04\"}, where \"by\" is optional too.";

  @Override
  public Totals collect(@Nullable JsonNode json) {
    InputFields input = InputFields.optional(json, SHAPE, "collection_date", "by");
    ListOrigin origin = ListOrigin.ofThisRun(input.date("collection_date"), input.by());
    Optional<DueDates> sentAhead = datesSentAhead(origin);
    if (sentAhead.isPresent()) {
      return ScheduledFiring.run(sentAhead.get(), view);
    }

    view.show(CollectionState.COLLECTING, "Fetching the due entries from the source.", "");
    CollectionActivities activities =
        ActivityStubs.queued("Fetch the due entries", Priorities.INHERITED);
    AssignedBatches list = storeList(origin, Cause.SOURCE, () -> activities.fetch(origin));
    return runToEnd(list, () -> new ParentSteps(this).collectInChildren(list));
  }

  /** Empty unless this run is a firing of the schedule, and lists are sent ahead of their dates. */
  private Optional<DueDates> datesSentAhead(ListOrigin origin) {
    return origin.scheduled() && origin.date() == null && Versions.has("lead-days")
        ? outages.onLedger(
            "Which dates are sent today?", ledger -> Optional.ofNullable(ledger.dueDates(origin)))
        : Optional.empty();
  }
}
