package winnow.workflows.runtime;

import java.util.Optional;
import winnow.workflows.Cause;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.Step;

/** A parent starts no children while its list is held for review. */
record ReviewWait(RunStatusView view, PollTimer timer, OutageRetries retries) {
  /**
   * {@code beforeEachLook} waits until approvals and cancels that have arrived are in the ledger.
   */
  void untilReleased(AssignedBatches assigned, Runnable beforeEachLook) {
    while (true) {
      beforeEachLook.run();
      Optional<String> held =
          retries.untilItWorks(
              Cause.LEDGER,
              () ->
                  Optional.ofNullable(
                      ActivityStubs.local("Is the list held for review?")
                          .heldForReview(assigned.batch())));
      if (held.isEmpty()) {
        return;
      }
      Step.Parked parked = new Step.Parked(Cause.REVIEW, held.get(), null);
      view.parked(parked, null, false);
      timer.after(parked);
    }
  }
}
