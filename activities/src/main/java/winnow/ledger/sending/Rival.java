package winnow.ledger.sending;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.debt.Try;
import winnow.ledger.store.AttemptState;

/** An entry of another batch that may be the same debt as one that is being screened. */
record Rival(DebtEntry other, Kind kind) {
  /** What has become of it. A later constant outranks an earlier one. */
  enum Kind {
    /** It was in a call that charged nobody, and is still open. It only keeps its reference. */
    OPEN,
    IN_FLIGHT,
    REJECTED,
    SUBMITTED,
    IN_DOUBT,
    COLLECTED
  }

  /** Empty if it was left out or has never been in a call, and so keeps nobody out. */
  static Optional<Rival> of(DebtEntry other) {
    return Optional.ofNullable(kindOf(other)).map(kind -> new Rival(other, kind));
  }

  private static @Nullable Kind kindOf(DebtEntry other) {
    if (other.result() != null) {
      return other.result() == Try.Result.REJECTED ? Kind.REJECTED : Kind.COLLECTED;
    } else if (other.isInDoubt()) {
      return Kind.IN_DOUBT;
    } else if (other.mayBeCharged()) {
      return other.batch().attempt() == AttemptState.SUBMITTED ? Kind.SUBMITTED : Kind.IN_FLIGHT;
    }
    return other.isOpen() && other.batch().attempt() != null ? Kind.OPEN : null;
  }

  EntryKey key() {
    return other.key();
  }

  Entry entry() {
    return other.entry();
  }

  String workflowId() {
    return other.batch().workflowId();
  }

  /** Whether it was collected, and the bank has returned that. */
  boolean returned() {
    return other.result() == Try.Result.RETURNED;
  }
}
