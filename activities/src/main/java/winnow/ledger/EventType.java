package winnow.ledger;

import java.util.Locale;

/** What {@code notify} targets can be told. */
public enum EventType {
  BATCH_FINISHED,
  ENTRIES_SETTLED,
  ENTRIES_RETURNED,
  /** Only a target that lists it gets it. */
  DEBTS_CHANGED,
  ATTENTION_NEEDED,
  BRAKE_PULLED;

  /** As in {@code batch.finished}. */
  public String word() {
    return name().toLowerCase(Locale.ROOT).replace('_', '.');
  }
}
