package winnow.operations;

import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Act;
import winnow.ledger.store.WorkflowResults;
import winnow.temporal.Runs;
import winnow.workflows.Totals;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Text;

/** Cancels a workflow's unsent entries. A call in flight finishes, and a doubt stays. */
public record Cancelling(Ledger ledger) {
  /** A cancel that is in the ledger, and that Temporal has yet to hear of. */
  public record Written(
      String workflow, Act act, List<String> batches, List<String> heldForReview) {}

  /**
   * What came of a cancel.
   *
   * @param totals null if the run has no list yet
   * @param doubts its batches that still wait for a decision
   */
  public record Cancelled(
      String message, @Nullable Totals totals, List<OpenBatches.OpenBatch> doubts) {}

  /** The ledger comes first: from its commit on nothing is claimed, even with Temporal frozen. */
  public Written write(String workflow, Act act) {
    List<String> held = new Approving(ledger).held();
    return new Written(workflow, act, new Cancellations(ledger).cancel(workflow, act), held);
  }

  /** {@code runs} is empty if Temporal is out of reach. */
  public Cancelled tellTemporal(Written cancel, Optional<Runs> runs) {
    String workflow = cancel.workflow();
    String why = "cancelled by " + cancel.act().by();
    boolean told = false;
    if (runs.isPresent()) {
      told = runs.get().cancel(workflow, why);
      if (!told) { // A parent that has closed cannot pass it on.
        Waking.all(runs.get(), cancel.batches(), why);
      }
      new Approving(ledger).wakeFreed(cancel.heldForReview(), runs.get(), why);
    }
    OpenBatches batches = new OpenBatches(ledger);
    Optional<BatchRef> known = batches.batchesOf(workflow);
    if (known.isEmpty() && !told) {
      throw new BadInputException(
          "Nothing was cancelled: the ledger %s knows no workflow %s."
              .formatted(ledger.name(), Text.line(workflow, 1000)));
    }
    Set<String> own = Set.copyOf(cancel.batches());
    return new Cancelled(
        own.isEmpty() && !told
            ? "Nothing of " + workflow + " was open."
            : "Cancelled " + workflow + ".",
        known.map(ref -> WorkflowResults.totals(ledger, ref)).orElse(null),
        batches.open().stream()
            .filter(batch -> batch.parked().isPresent() && own.contains(batch.workflowId()))
            .toList());
  }
}
