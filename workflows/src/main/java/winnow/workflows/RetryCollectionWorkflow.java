package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.UpdateValidatorMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/**
 * Makes one list of the retries that are due, and collects it in child {@link CollectionWorkflow}s.
 */
@WorkflowInterface
public interface RetryCollectionWorkflow {
  @WorkflowMethod
  Totals collect();

  @QueryMethod(description = "The state, and why.")
  Status status();

  /** Takes an {@link Approval}, and approves a list that is held for review. */
  @UpdateMethod(description = "Approve a held list: {\"by\": \"your name\"}")
  String approve(@Nullable JsonNode approval);

  @UpdateValidatorMethod(updateName = "approve")
  void validateApproval(@Nullable JsonNode approval);

  @SignalMethod(description = "Read the ledger again now.")
  void wake(@Nullable JsonNode why);
}
