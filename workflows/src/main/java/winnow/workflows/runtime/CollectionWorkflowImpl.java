package winnow.workflows.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Approval;
import winnow.workflows.CollectionWorkflow;
import winnow.workflows.Resolution;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.UserId;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.Step;

/**
 * Stores a list, waits for a business day and sends. The ledger decides each step, and this shows
 * it.
 */
public final class CollectionWorkflowImpl implements CollectionWorkflow {
  private final RunStatusView view = new RunStatusView();
  private final PollTimer timer = new PollTimer();
  private final RunSteps run = new RunSteps(view, timer);

  @Override
  public Totals collect(@Nullable JsonNode json) {
    CollectionInput input = CollectionInput.ofThisRun(json);
    AssignedBatches inherited = input.assigned();
    AssignedBatches assigned = inherited != null ? inherited : run.open(input);
    return run.runToEnd(
        assigned,
        () -> {
          if (input.hasLongList()) {
            // It is in the ledger now, and would otherwise stay in a worker's heap for as long as
            // the run is open.
            run.continueAsNew(assigned, null, null);
          }
          return assigned.batch().size() == 1
              ? send(assigned, input.left())
              : run.delegate(assigned);
        });
  }

  private Step.Done send(AssignedBatches assigned, @Nullable List<JsonNode> left) {
    Step step = RunMemo.continuesAWait() ? run.sendIfDue(assigned, left) : run.send(assigned, left);
    while (true) {

      if (step instanceof Step.Done done) {
        return done;
      } else if (step instanceof Step.SendRest refused) {
        view.refused(refused, assigned.collectionDate());
        run.continueAsNew(
            assigned.after(refused),
            refused.left().stream().map(UserId::json).toList(),
            refused.overview());
      } else {
        await(assigned, step);
        if (PollTimer.historyIsLong()) {
          run.continueAsNew(assigned, left, null);
        }
      }
      step = run.sendIfDue(assigned, left);
    }
  }

  private void await(AssignedBatches assigned, Step step) {
    Step shown = step instanceof Step.LookUp lookUp ? lookUp.meanwhile() : step;
    if (shown instanceof Step.Parked parked) {
      run.showParked(assigned, parked);
    } else {
      run.showWaiting(assigned, (Step.Waiting) shown);
    }
    if (step instanceof Step.LookUp lookUp) {
      run.lookUpOrWait(lookUp);
    } else {
      timer.after(step);
    }
  }

  @Override
  public Status status() {
    return view.status();
  }

  @Override
  public String resolve(@Nullable JsonNode resolution) {
    return run.decide(Resolution.parse(resolution));
  }

  @Override
  public void validate(@Nullable JsonNode resolution) {
    Resolution.parse(resolution);
  }

  @Override
  public void wake(@Nullable JsonNode why) {
    timer.wake();
  }

  @Override
  public String approve(@Nullable JsonNode approval) {
    return run.approve(Approval.parse(approval));
  }

  @Override
  public void validateApproval(@Nullable JsonNode approval) {
    Approval.parse(approval);
  }
}
