package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/** Fetches the entries that are due, and collects them in child {@link CollectionWorkflow}s. */
@WorkflowInterface
public interface DailyCollectionWorkflow extends CollectingWorkflow {
  /** Takes nothing, or {@code {"collection_date": "2027-01-04"}}. */
  @WorkflowMethod
  Totals collect(@Nullable JsonNode input);
}
