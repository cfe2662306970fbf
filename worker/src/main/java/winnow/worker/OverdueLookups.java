package winnow.worker;

import io.temporal.api.enums.v1.WorkflowIdConflictPolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import winnow.collection.LookupRunner;
import winnow.ledger.sending.LookupSchedule;
import winnow.temporal.TemporalException;
import winnow.workflows.LookupWorkflow;

/** Starts the look-up workflow while a look-up is overdue. Several workers may do so at once. */
record OverdueLookups(LookupRunner lookups, WorkflowClient client, String taskQueue) {
  /** Ten runs make 5,000 look-ups. */
  private static final int MOST_RUNS = 10;

  void startIfAny() {
    if (!lookups.isBusy() && !lookups.schedule().overdue().isEmpty()) {
      var unused = start();
    }
  }

  /** Looks up each open call once, and returns when that is done. */
  void catchUp() {
    LookupSchedule schedule = lookups.schedule();
    schedule.makeAllOverdue();
    for (int run = 0; run < MOST_RUNS && !schedule.overdue().isEmpty(); run++) {
      var unused = start().getResult(Integer.class);
    }
  }

  private WorkflowStub start() {
    WorkflowStub run =
        client.newUntypedWorkflowStub(
            LookupWorkflow.class.getSimpleName(),
            WorkflowOptions.newBuilder()
                .setWorkflowId("lookups-" + taskQueue)
                .setTaskQueue(taskQueue)
                .setWorkflowIdConflictPolicy(
                    WorkflowIdConflictPolicy.WORKFLOW_ID_CONFLICT_POLICY_USE_EXISTING)
                .build());
    try {
      run.start();
      return run;
    } catch (WorkflowException e) {
      throw new TemporalException("The look-up workflow was not started: " + e.getMessage(), e);
    }
  }
}
