package winnow.workflows;

import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;

/** Fetches what the bank says of debits from {@code statements.url}, and records it. */
@WorkflowInterface
public interface ReconciliationWorkflow {
  @WorkflowMethod
  Reconciliation reconcile();

  @QueryMethod(description = "The state, and why.")
  Status status();
}
