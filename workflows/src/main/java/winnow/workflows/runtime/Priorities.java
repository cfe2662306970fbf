package winnow.workflows.runtime;

import io.temporal.common.Priority;
import io.temporal.workflow.Workflow;
import winnow.workflows.activity.BatchRef;

/** Priorities on the task queue. Temporal's default is 3, and a lower key goes first. */
public final class Priorities {
  public static final Priority INHERITED = Priority.getDefaultInstance();

  /** A list's children, so that a short collection overtakes a long one. */
  public static final Priority BULK = Priority.newBuilder().setPriorityKey(4).build();

  /** Later calls of a list's children, and look-ups in bulk. */
  public static final Priority LAST = Priority.newBuilder().setPriorityKey(5).build();

  /**
   * A list's first calls go before its later ones. Temporal holds a refused batch up for a second,
   * and if that came last, every connection to the provider would stand idle meanwhile.
   */
  public static Priority ofSending(BatchRef batch) {
    return isBulk() && batch.round() > 0 ? LAST : INHERITED;
  }

  /** Thousands of look-ups must not hold up the calls that are still to be made. */
  public static Priority ofLookup() {
    return isBulk() ? LAST : INHERITED;
  }

  private static boolean isBulk() {
    return Workflow.getInfo().getPriority().getPriorityKey() == BULK.getPriorityKey();
  }

  private Priorities() {}
}
