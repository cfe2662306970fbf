package winnow.workflows.runtime;

import io.temporal.common.Priority;
import io.temporal.workflow.Workflow;
import winnow.workflows.activity.BatchRef;

/** Places on the task queue. Temporal's default is 3, and a lower key goes first. */
final class Priorities {
  static final Priority INHERITED = Priority.getDefaultInstance();

  /** A list's children, so that a short collection overtakes a long one. */
  static final Priority BULK = Priority.newBuilder().setPriorityKey(4).build();

  private static final Priority BULK_AGAIN = Priority.newBuilder().setPriorityKey(5).build();

  /**
   * A list's first calls go before its later ones. Temporal holds a refused batch up for a second,
   * and if that came last, every connection to the provider would stand idle meanwhile.
   */
  static Priority ofSending(BatchRef batch) {
    boolean bulk = Workflow.getInfo().getPriority().getPriorityKey() == BULK.getPriorityKey();
    return bulk && batch.round() > 0 ? BULK_AGAIN : INHERITED;
  }

  private Priorities() {}
}
