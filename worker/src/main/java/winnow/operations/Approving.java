package winnow.operations;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Approvals;
import winnow.ledger.query.OpenBatches;
import winnow.temporal.Runs;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.format.Text;

/** Approves a list that is held for review. */
public record Approving(Ledger ledger) {
  /**
   * {@code workflow} is the list's, one of its batches', or the run ID that the ledger knows it by.
   */
  public DecisionResult approve(String workflow, Approval approval) {
    BatchRef list = new OpenBatches(ledger).batchesOf(workflow).orElse(null);
    if (list == null) {
      throw new BadInputException(
          "Nothing was approved: the ledger %s knows no workflow %s."
              .formatted(ledger.name(), Text.line(workflow, 1000)));
    }
    return new Approvals(ledger).approve(list.list(), approval);
  }

  /**
   * The workflows that may be waiting for a review. An approval or a cancel can free any of them.
   */
  public List<String> held() {
    return new OpenBatches(ledger)
        .open().stream()
            .filter(
                batch ->
                    batch.parked().filter(parked -> parked.cause() == Cause.REVIEW).isPresent())
            .flatMap(batch -> Stream.of(batch.listWorkflowId(), batch.workflowId()))
            .distinct()
            .toList();
  }

  /** Has those of {@code heldBefore} that are no longer held go on at once. */
  public void wakeFreed(List<String> heldBefore, Runs runs, String why) {
    Set<String> still = heldBefore.isEmpty() ? Set.of() : Set.copyOf(held());
    Waking.all(runs, heldBefore.stream().filter(id -> !still.contains(id)).toList(), why);
  }
}
