package winnow.workflows.runtime;

import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.ParentClosePolicy;
import io.temporal.common.SearchAttributes;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.ChildWorkflowCancellationType;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.ChildWorkflowStub;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import winnow.workflows.CollectionState;
import winnow.workflows.CollectionWorkflow;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.CollectionInput;

/** The child workflows of one parent. Each gets a reference to its batch, never the entries. */
final class ChildWorkflows {
  /**
   * Each start locks the parent. More at once time out on that lock, and are retried seconds later.
   */
  private static final int STARTED_AT_ONCE = 16;

  private final List<Promise<Totals>> results = new ArrayList<>();

  private final CancellationScope scope;

  private ChildWorkflows(AssignedBatches share) {
    scope = Workflow.newCancellationScope(() -> startAll(share));
  }

  /** Returns once all have started: a child whose parent closes before that never runs. */
  static ChildWorkflows start(AssignedBatches share) {
    ChildWorkflows children = new ChildWorkflows(share);
    children.scope.run();

    return children;
  }

  private void startAll(AssignedBatches share) {
    List<BatchRef> parts = share.batch().parts();
    for (int from = 0; from < parts.size(); from += STARTED_AT_ONCE) {
      parts.stream()
          .skip(from)
          .limit(STARTED_AT_ONCE)
          .map(part -> start(share, part))
          .toList()
          .forEach(ChildWorkflows::awaitEnd);
    }
  }

  private Promise<WorkflowExecution> start(AssignedBatches share, BatchRef part) {
    ChildWorkflowOptions options =
        ChildWorkflowOptions.newBuilder()
            .setWorkflowId(part.childId())
            .setStaticSummary(
                (part.size() == 1
                        ? "Batch " + part.first()
                        : "Batches " + part.first() + " to " + part.last())
                    + ", for "
                    + share.collectionDate())
            .setTypedSearchAttributes(
                SearchAttributes.newBuilder()
                    .set(Visibility.DATE, share.collectionDate().toString())
                    .set(Visibility.STATE, CollectionState.COLLECTING.keyword())
                    .build())
            .setPriority(Priorities.BULK)
            // A parent that closes (under cron, or by a reset) must not end a batch mid-call.
            .setParentClosePolicy(ParentClosePolicy.PARENT_CLOSE_POLICY_ABANDON)
            .setCancellationType(ChildWorkflowCancellationType.WAIT_CANCELLATION_COMPLETED)
            .build();
    ChildWorkflowStub child =
        Workflow.newUntypedChildWorkflowStub(CollectionWorkflow.class.getSimpleName(), options);
    results.add(
        child.executeAsync(
            Totals.class,
            CollectionInput.of(new AssignedBatches(share.collectionDate(), part), null)));
    return child.getExecution();
  }

  void awaitAll() {
    results.forEach(ChildWorkflows::awaitEnd);
  }

  void cancel() {
    scope.cancel();
  }

  /**
   * A child that was terminated, or that still runs from before a reset, fails nobody else. The
   * ledger's totals show its entries as open.
   */
  private static void awaitEnd(Promise<?> promise) {
    var unused = promise.getFailure();
  }
}
