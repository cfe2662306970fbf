package winnow.ledger.operator;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.sending.VerdictEffects;
import winnow.ledger.store.Act;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.ReviewHolds;
import winnow.ledger.store.Transitions;
import winnow.workflows.activity.BatchRef;

/** A person stops batches. A call in flight finishes, and a doubt stays a doubt. */
public record Cancellations(Ledger ledger) {
  /** For a workflow that was cancelled in Temporal, which does not say by whom. */
  public void cancel(BatchRef ref, String why) {
    var unused = cancel(ref, new Act("a request to Temporal", why));
  }

  /** Returns the workflow IDs of those of these batches that were open. */
  public List<String> cancel(BatchRef ref, Act act) {
    return cancel(
        act, null, "run_id = ? AND number BETWEEN ? AND ?", ref.list(), ref.first(), ref.last());
  }

  /** Returns the workflow IDs of the open batches that this workflow sends or has started. */
  public List<String> cancel(String workflowId, Act act) {
    return Stream.concat(
            cancel(act, workflowId, "(list_workflow_id = ? OR run_id = ?)", workflowId, workflowId)
                .stream(),
            cancel(act, workflowId, "workflow_id = ?", workflowId).stream())
        .distinct()
        .toList();
  }

  private List<String> cancel(
      Act act, @Nullable String workflowId, String condition, Object... args) {
    // One short transaction stops every claim. The entries follow, a batch at a time.
    List<BatchRow> batches = ledger.write(tx -> stop(tx, act, workflowId, condition, args));
    for (BatchRow stopped : batches) {
      ledger.change(tx -> VerdictEffects.stop(tx, stopped.reread(tx)));
    }
    return batches.stream().map(BatchRow::workflowId).toList();
  }

  private static List<BatchRow> stop(
      Tx tx, Act act, @Nullable String workflowId, String condition, Object... args) {
    List<BatchRow> open = BatchRow.where(tx, condition + " AND finished_at IS NULL", args);
    List<BatchRow> running = open.stream().filter(batch -> batch.stoppedBy() == null).toList();
    ReviewHolds.noteCancel(tx, running);
    Transitions.stop(tx, running, act.by());
    if (!running.isEmpty()) {
      BatchRow first = running.get(0);
      String own = running.size() == 1 ? first.workflowId() : first.listWorkflowId();
      act.record(
          tx, "cancel", workflowId != null ? workflowId : own, null, null, first.collectionDate());
    }
    return open;
  }
}
