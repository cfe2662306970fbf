package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a service asks where debts stand, or says that they are no longer to be collected. */
@WorkflowInterface
public interface DebtWorkflow {
  int MOST_REFERENCES = 500;

  /** One debt for each reference, in the order given. */
  @JsonIgnoreProperties(ignoreUnknown = true)
  record Result(List<DebtView> debts) {}

  /** Takes {@code {"action": "show" | "withdraw", "references": [...], "by", "note"}}. */
  @WorkflowMethod
  Result run(@Nullable JsonNode input);

  @QueryMethod(description = "The state, and why.")
  Status status();
}
