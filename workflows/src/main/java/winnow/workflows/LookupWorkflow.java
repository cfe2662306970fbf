package winnow.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/**
 * Makes the look-ups that no batch's workflow is making: those after a decision, and those of a
 * terminated run. A worker starts it, as {@code lookups-TASK_QUEUE}, when one is overdue.
 */
@WorkflowInterface
public interface LookupWorkflow {
  /** Returns how many look-ups it made. */
  @WorkflowMethod
  int lookUp();
}
