package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.UpdateValidatorMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/**
 * Collects from a list of users. Inputs arrive as plain JSON, so that a wrong shape gets a clear
 * failure, where Temporal's own decoding would repeat the task for ever.
 */
@WorkflowInterface
public interface CollectionWorkflow extends CollectingWorkflow {
  /** Takes a {@link CollectionInput}. */
  @WorkflowMethod
  Totals collect(@Nullable JsonNode input);

  /** Takes a {@link Resolution}, and says what it did. Fails if the ledger does not take it. */
  @UpdateMethod(
      description =
          "{\"decision\": \"collected|retry|recheck|cancel\", \"attempt\": \"...\", \"by\": \"...\"}")
  String resolve(@Nullable JsonNode resolution);

  @UpdateValidatorMethod(updateName = "resolve")
  void validate(@Nullable JsonNode resolution);
}
