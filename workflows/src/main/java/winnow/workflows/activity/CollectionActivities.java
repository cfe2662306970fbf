package winnow.workflows.activity;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.activity.ActivityInterface;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Approval;
import winnow.workflows.Resolution;
import winnow.workflows.Totals;

/**
 * The activities of the collecting workflows. Each can run any number of times. One that cannot
 * reach the ledger or the source throws an {@link Outage}'s failure.
 */
@ActivityInterface
public interface CollectionActivities {
  /** Validates and stores a hand-started list, once. */
  AssignedBatches open(ListOrigin origin, List<JsonNode> entries);

  /** Fetches, validates and stores a daily list, once. */
  AssignedBatches fetch(ListOrigin origin);

  /** Takes the list that a command has written to the ledger for this workflow, once. */
  AssignedBatches openStored(String listId, String workflowId);

  /**
   * What a firing of the schedule must fetch. Null without {@code calendar.lead_days}: it then
   * fetches its own date.
   */
  @Nullable DueDates dueDates(ListOrigin firing);

  /** Why these batches' list is held for review, or null if it is not. */
  @Nullable String heldForReview(BatchRef batches);

  /** Acts at most once for each update, as {@link #decide} does. */
  DecisionResult approve(BatchRef batches, Approval approval, String updateId);

  /** The batch's next step, or null if it is time to {@link #send}. */
  @Nullable Step look(BatchRef batch);

  /** Reads the ledger, and makes at most one call to the provider. */
  Step send(BatchRef batch);

  /** Asks the provider what came of an attempt. Returns false if no look-up of it was due. */
  boolean lookUp(String attempt);

  /** The attempts whose look-ups no batch's workflow is making. */
  List<String> overdueLookups();

  Totals totals(BatchRef batches);

  /** Null if this worker's ledger does not know the list. */
  @Nullable RunOverview overview(BatchRef batches);

  /** Acts at most once for each update, since a reset delivers old updates again. */
  DecisionResult decide(BatchRef batches, Resolution resolution, String updateId);

  void cancel(BatchRef batches, String why);
}
