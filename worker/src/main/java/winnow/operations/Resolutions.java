package winnow.operations;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Decisions;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.OpenBatches.OpenBatch;
import winnow.ledger.store.Act;
import winnow.provider.Protocol;
import winnow.provider.Verdict;
import winnow.temporal.Runs;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

/**
 * A person's decisions on parked batches, one at a time or in bulk.
 *
 * @param runs empty if Temporal is out of reach. The ledger then takes every decision but to send
 *     again
 */
public record Resolutions(Ledger ledger, Protocol protocol, Optional<Runs> runs) {
  public Resolutions {
    new LedgerBinding(ledger).require();
  }

  /**
   * What came of a decision on one batch.
   *
   * @param reread in a dry run of {@code recheck}, how the stored reply is read now
   */
  public record Resolved(
      String workflowId, boolean taken, String message, @Nullable Verdict reread) {
    static Resolved notTaken(String workflowId, String why) {
      return new Resolved(workflowId, false, why, null);
    }
  }

  /** Decides one attempt of this workflow or its children. */
  public Resolved one(String workflowId, Resolution resolution, boolean dryRun) {
    Optional<OpenBatch> batch =
        parked().stream().filter(open -> attemptOf(open).equals(resolution.attempt())).findAny();
    if (batch.isPresent()) {
      return decide(workflowId, batch.get(), resolution, false, dryRun);
    }
    String notParked =
        "the attempt " + Text.line(resolution.attempt(), 60) + " does not wait for a person.";
    if (dryRun) {
      throw new BadInputException("There is nothing to recheck: " + notParked);
    }
    if (resolution.decision() == Decision.RETRY) {
      // It could park before the ledger is asked, with no check that a workflow can send it.
      return Resolved.notTaken(
          workflowId,
          "Nothing was changed: " + notParked + " `winnow status` shows those that do.");
    }
    return record(workflowId, workflowId, resolution, false);
  }

  /** Rechecks every parked batch, or sends again those that charged nobody. */
  public List<Resolved> all(Decision decision, Act act, boolean dryRun) {
    if (decision != Decision.RECHECK && decision != Decision.RETRY) {
      throw new BadInputException(
          "Nothing was changed: only recheck and retry can be decided for all batches. A doubt is never decided in bulk.");
    }
    List<Resolved> results = new ArrayList<>();
    for (OpenBatch batch : parked()) {
      Cause cause = batch.parked().orElseThrow().cause();
      if (cause == Cause.REFUSED || (cause == Cause.IN_DOUBT && decision == Decision.RECHECK)) {
        Resolution resolution =
            new Resolution(decision, attemptOf(batch), act.by(), act.note(), List.of());
        results.add(decide(batch.workflowId(), batch, resolution, true, dryRun));
      } else {
        String why = "Left as it is: cause " + cause.word() + " is never decided in bulk.";
        results.add(Resolved.notTaken(batch.workflowId(), why));
      }
    }
    return results;
  }

  /** As in "Decided 4 of 5 parked batches." */
  public static String summary(List<Resolved> results) {
    return "Decided %s of %s parked batches."
        .formatted(results.stream().filter(Resolved::taken).count(), results.size());
  }

  private Resolved decide(
      String named, OpenBatch batch, Resolution resolution, boolean inBulk, boolean dryRun) {
    String id = batch.workflowId();
    boolean sendAgain = resolution.decision() == Decision.RETRY;
    Optional<String> obstacle = sendAgain ? againstSendingAgain(batch) : Optional.empty();
    if (obstacle.isPresent()) {
      return Resolved.notTaken(id, "Nothing was changed: " + obstacle.get());
    }
    if (dryRun) {
      return sendAgain
          ? new Resolved(id, true, "would be sent again.", null)
          : new Resolved(id, true, "would be:", decisions().reread(resolution.attempt(), inBulk));
    }
    return record(named, id, resolution, inBulk);
  }

  private Optional<String> againstSendingAgain(OpenBatch batch) {
    if (runs.isEmpty()) {
      return Optional.of(
          "retry needs Temporal, to know that a workflow is there to send the batch.");
    }
    return batch.replaced() || runs.get().stateOf(batch.workflowId()) != Runs.RunState.RUNNING
        ? Optional.of(
            "its workflow is gone, so nothing would send it. Decide cancel, then collect these users again.")
        : Optional.empty();
  }

  private Resolved record(String named, String workflowId, Resolution resolution, boolean inBulk) {
    DecisionResult result = decisions().decide(named, resolution, inBulk);
    if (result.taken() && runs.isPresent()) {
      runs.get().wake(workflowId, resolution.by() + " decided " + resolution.decision().word());
    }
    return new Resolved(workflowId, result.taken(), result.message(), null);
  }

  private Decisions decisions() {
    return new Decisions(ledger, protocol);
  }

  /** The batches that have an attempt to decide. */
  private List<OpenBatch> parked() {
    return new OpenBatches(ledger)
        .open().stream()
            .filter(batch -> batch.parked().map(Step.Parked::call).isPresent())
            .toList();
  }

  private static String attemptOf(OpenBatch batch) {
    return batch.parked().map(Step.Parked::call).orElseThrow().attempt();
  }
}
