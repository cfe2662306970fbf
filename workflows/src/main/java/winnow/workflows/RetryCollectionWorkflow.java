package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/**
 * Makes one list of the retries that are due, and collects it in child {@link CollectionWorkflow}s.
 */
@WorkflowInterface
public interface RetryCollectionWorkflow extends CollectingWorkflow {
  /** Takes nothing, or {@code {"by": "ops"}}. */
  @WorkflowMethod
  Totals collect(@Nullable JsonNode input);
}
