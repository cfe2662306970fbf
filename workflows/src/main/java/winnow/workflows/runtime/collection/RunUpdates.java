package winnow.workflows.runtime.collection;

import static java.util.Objects.requireNonNull;

import io.temporal.failure.ActivityFailure;
import io.temporal.failure.ApplicationFailure;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Approval;
import winnow.workflows.Cause;
import winnow.workflows.Resolution;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.activity.Outage;
import winnow.workflows.format.Text;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.PollTimer;

/** Passes a person's decision or approval to the ledger, and gives them its answer. */
final class RunUpdates {
  private final CancelRequest cancel;
  private final PollTimer timer;
  private @Nullable BatchRef assigned;
  private boolean hasUnsentAnswer;

  RunUpdates(CancelRequest cancel, PollTimer timer) {
    this.cancel = cancel;
    this.timer = timer;
  }

  void areAbout(BatchRef batches) {
    assigned = batches;
  }

  String decide(Resolution resolution) {
    return answer(
        Text.answerTo(resolution.by(), "resolve"),
        batches ->
            batches.size() == 1
                ? ActivityStubs.local(resolution.decision().word() + ", says " + resolution.by())
                    .decide(batches, resolution, updateId())
                : new DecisionResult(
                    false,
                    "This run has children, and makes no attempt itself. Send the decision to the child that needs it."));
  }

  String approve(Approval approval) {
    return answer(
        Text.answerTo(approval.by(), "approve"),
        batches ->
            ActivityStubs.local("Approved, says " + approval.by())
                .approve(batches, approval, updateId()));
  }

  private static String updateId() {
    return Workflow.getCurrentUpdateInfo().orElseThrow().getUpdateId();
  }

  private String answer(String address, Function<BatchRef, DecisionResult> update) {
    DecisionResult result = CancelRequest.uninterrupted(() -> ask(update));
    if (!result.taken()) {
      throw ApplicationFailure.newNonRetryableFailure(
          address + result.message(), "DecisionRefused");
    }
    hasUnsentAnswer = true;
    timer.wake();
    return address + result.message();
  }

  private DecisionResult ask(Function<BatchRef, DecisionResult> update) {
    // An update can arrive in a continued run's first task, ahead of the run's own code.
    if (assigned == null && !Workflow.await(Duration.ofSeconds(1), () -> assigned != null)) {
      return new DecisionResult(false, "This run has no list yet, so there is nothing to decide.");
    }
    try {
      return update.apply(requireNonNull(assigned));
    } catch (ActivityFailure failure) {
      return new DecisionResult(
          false, Outage.of(failure, Cause.LEDGER).problem() + " Check the status, then try again.");
    }
  }

  /** Waits until each decision and cancel that has arrived is in the ledger, and answered. */
  void awaitRecorded() {
    Workflow.await(() -> Workflow.isEveryHandlerFinished() && !cancel.isUnwritten());
    if (hasUnsentAnswer) {
      // Temporal throws away a task that closes the run if an event came meanwhile. The person
      // would hear that a decision failed, which the ledger has taken. So that task ends here.
      hasUnsentAnswer = false;
      Workflow.sleep(Duration.ofMillis(1));
      awaitRecorded();
    }
  }
}
