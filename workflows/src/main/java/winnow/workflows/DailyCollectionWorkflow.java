package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.UpdateValidatorMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/** Fetches the entries that are due, and collects them in child {@link CollectionWorkflow}s. */
@WorkflowInterface
public interface DailyCollectionWorkflow {
  /** Takes nothing, or {@code {"collection_date": "2027-01-04"}}. */
  @WorkflowMethod
  Totals collect(@Nullable JsonNode input);

  @QueryMethod(description = "The state, and why.")
  Status status();

  /**
   * Takes an {@link Approval}, and approves a list that is held for review. Fails if the ledger
   * refuses it.
   */
  @UpdateMethod(description = "Approve a held list: {\"by\": \"your name\"}")
  String approve(@Nullable JsonNode approval);

  @UpdateValidatorMethod(updateName = "approve")
  void validateApproval(@Nullable JsonNode approval);

  /** Makes a run that is held for review read the ledger now. */
  @SignalMethod(description = "Read the ledger again now.")
  void wake(@Nullable JsonNode why);
}
