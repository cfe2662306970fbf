package winnow.ledger.store;

import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.workflows.Outcome;

/**
 * A final outcome for the entry at one position.
 *
 * @param shortfall for a skip that may have cost money
 * @param skippedFor the entry that it was skipped for, if there is one
 */
public record Closing(
    int position,
    Outcome outcome,
    @Nullable String reason,
    @Nullable ShortfallCause shortfall,
    @Nullable EntryKey skippedFor) {
  public Closing(int position, Outcome outcome, @Nullable String reason) {
    this(position, outcome, reason, null, null);
  }
}
