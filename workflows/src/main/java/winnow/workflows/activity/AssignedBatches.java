package winnow.workflows.activity;

import java.time.LocalDate;

/** The part of a stored list that one run is responsible for. */
public record AssignedBatches(LocalDate collectionDate, BatchRef batch) {
  public AssignedBatches after(Step.SendRest refusal) {
    return new AssignedBatches(collectionDate, batch.afterRound(refusal.call().round()));
  }
}
