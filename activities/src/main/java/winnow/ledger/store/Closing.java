package winnow.ledger.store;

import org.jspecify.annotations.Nullable;
import winnow.workflows.Outcome;

/**
 * A final outcome for the entry at one position.
 *
 * @param risk for a skip that may have cost money
 */
public record Closing(
    int position, Outcome outcome, @Nullable String reason, @Nullable RiskySkip risk) {
  public Closing(int position, Outcome outcome, @Nullable String reason) {
    this(position, outcome, reason, null);
  }
}
