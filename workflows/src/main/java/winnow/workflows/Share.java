package winnow.workflows;

import java.time.LocalDate;

/** The part of a stored list that one run answers for. */
public record Share(LocalDate collectionDate, BatchRef batch) {
  Share after(Step.Refused refusal) {
    return new Share(collectionDate, batch.afterRound(refusal.call().round()));
  }
}
