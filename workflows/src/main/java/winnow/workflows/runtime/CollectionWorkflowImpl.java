package winnow.workflows.runtime;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.CollectionWorkflow;
import winnow.workflows.Resolution;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.UserId;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.activity.Step;

/** Validate, wait for a business day, send, branch. The ledger decides; this relays and shows. */
public final class CollectionWorkflowImpl implements CollectionWorkflow {
  private final RunStatusView screen = new RunStatusView();
  private final PollTimer pause = new PollTimer();
  private final RunSteps run = new RunSteps(screen, pause);

  @Override
  public Totals collect(@Nullable JsonNode json) {
    CollectionInput input = CollectionInput.ofThisRun(json);
    AssignedBatches inherited = input.share();
    AssignedBatches share = inherited != null ? inherited : run.open(input);
    return run.answerFor(
        share,
        () -> {
          if (input.hasLongList()) {
            // It is in the ledger now, and would otherwise stay in a worker's heap for as long as
            // the run is open.
            run.continueAsNew(share, null);
          }
          return share.batch().size() == 1 ? send(share, input.left()) : run.delegate(share);
        });
  }

  private Totals send(AssignedBatches share, @Nullable List<JsonNode> left) {
    Step step = RunSteps.continuesAWait() ? run.sendIfDue(share, left) : run.send(share, left);
    while (true) {
      screen.show(step);
      if (step instanceof Step.Done done) {
        return done.totals();
      } else if (step instanceof Step.SendRest refused) {
        run.continueAsNew(share.after(refused), refused.left().stream().map(UserId::json).toList());
      } else { // Waiting for a business day, or parked for a person.
        pause.after(step);
        if (PollTimer.historyIsLong()) {
          run.continueAsNew(share, left);
        }
      }
      step = run.sendIfDue(share, left);
    }
  }

  @Override
  public Status status() {
    return screen.status();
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
    pause.wake();
  }
}
