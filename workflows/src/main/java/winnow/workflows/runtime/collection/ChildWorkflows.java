package winnow.workflows.runtime.collection;

import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.ParentClosePolicy;
import io.temporal.common.SearchAttributes;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.ChildWorkflowCancellationType;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.ChildWorkflowStub;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import winnow.workflows.CollectionState;
import winnow.workflows.CollectionWorkflow;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.runtime.Priorities;

/** The child workflows of one parent. Each gets a reference to its batch, never the entries. */
final class ChildWorkflows {
  /**
   * Each start locks the parent. More at once time out on that lock, and are repeated seconds
   * later.
   */
  private static final int STARTED_AT_ONCE = 16;

  private static final Duration SHORTEST_GAP = Duration.ofSeconds(3);

  private final List<Promise<Totals>> results = new ArrayList<>();

  private final CancellationScope scope;
  private int ended;

  private ChildWorkflows(AssignedBatches assigned) {
    scope = Workflow.newCancellationScope(() -> startAll(assigned));
  }

  /** Returns once all have started: a child whose parent closes before that never runs. */
  static ChildWorkflows start(AssignedBatches assigned) {
    ChildWorkflows children = new ChildWorkflows(assigned);
    children.scope.run();

    return children;
  }

  private void startAll(AssignedBatches assigned) {
    List<BatchRef> parts = assigned.batch().parts();
    for (int from = 0; from < parts.size(); from += STARTED_AT_ONCE) {
      parts.stream()
          .skip(from)
          .limit(STARTED_AT_ONCE)
          .map(part -> start(assigned, part))
          .toList()
          .forEach(ChildWorkflows::awaitEnd);
    }
  }

  private Promise<WorkflowExecution> start(AssignedBatches assigned, BatchRef part) {
    ChildWorkflowOptions options =
        ChildWorkflowOptions.newBuilder()
            .setWorkflowId(part.childId())
            .setStaticSummary(
                (part.size() == 1
                        ? "Batch " + part.first()
                        : "Batches " + part.first() + " to " + part.last())
                    + ", for "
                    + assigned.collectionDate())
            .setTypedSearchAttributes(
                SearchAttributes.newBuilder()
                    .set(Visibility.DATE, assigned.collectionDate().toString())
                    .set(Visibility.STATE, CollectionState.COLLECTING.keyword())
                    .build())
            .setPriority(Priorities.BULK)
            // A parent that closes (under cron, or by a reset) must not end a batch mid-call.
            // Workers cancel the batches of a parent that a person has terminated.
            .setParentClosePolicy(ParentClosePolicy.PARENT_CLOSE_POLICY_ABANDON)
            .setCancellationType(ChildWorkflowCancellationType.WAIT_CANCELLATION_COMPLETED)
            .build();
    ChildWorkflowStub child =
        Workflow.newUntypedChildWorkflowStub(CollectionWorkflow.class.getSimpleName(), options);
    Promise<Totals> result =
        child.executeAsync(
            Totals.class,
            CollectionInput.of(new AssignedBatches(assigned.collectionDate(), part), null));
    results.add(result);
    var unused = result.handle((totals, failure) -> ended++);
    return child.getExecution();
  }

  void awaitAll() {
    results.forEach(ChildWorkflows::awaitEnd);
  }

  /**
   * Waits for all, and runs {@code look} now and then: on a timer, and when a child's end has woken
   * this run anyway.
   */
  void awaitAll(Runnable look) {
    long began = Workflow.currentTimeMillis();
    Promise<Void> timer = Workflow.newTimer(SHORTEST_GAP);
    while (true) {
      Promise<Void> due = timer;
      int seen = ended;
      long notBefore = Workflow.currentTimeMillis() + SHORTEST_GAP.toMillis();
      Workflow.await(
          () ->
              ended == results.size()
                  || due.isCompleted()
                  || (ended > seen && Workflow.currentTimeMillis() >= notBefore));
      if (ended == results.size()) {
        return;
      }
      look.run();
      if (timer.isCompleted()) {
        timer =
            Workflow.newTimer(gapAfter(Duration.ofMillis(Workflow.currentTimeMillis() - began)));
      }
    }
  }

  /**
   * Grows to a minute, and after 100 minutes is a hundredth of the wait so far. A parent cannot
   * continue-as-new, and this way a year's wait takes about 1,000 looks.
   */
  static Duration gapAfter(Duration waited) {
    Duration early = Collections.min(List.of(waited.dividedBy(4), Duration.ofMinutes(1)));
    return Collections.max(List.of(SHORTEST_GAP, early, waited.dividedBy(100)));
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
