package winnow.ledger.debt;

import org.jspecify.annotations.Nullable;

/** How a debt is about to be sent. */
public enum Way {
  DAILY,
  /** On a list that a person or a service gave. */
  BY_HAND,
  RETRY,
  /** By a recollect of a date's skipped or cancelled entries. */
  RECOLLECT_UNSENT,
  RECOLLECT_REJECTED,
  RECOLLECT_RETURNED,
  /** By a recollect for which a person named it. */
  RECOLLECT_NAMED;

  /** How this stored entry of the debt would be sent. */
  static Way of(DebtEntry entry, Debt debt) {
    return switch (entry.list().kind()) {
      case DAILY -> DAILY;
      case GIVEN, IMPORT -> BY_HAND;
      case RETRY -> RETRY;
      case RECOLLECT ->
          entry.list().named()
              ? RECOLLECT_NAMED
              : after(debt.newestTry(one -> entry.follows(one.key())));
    };
  }

  private static Way after(@Nullable Try failed) {
    if (failed == null) {
      return RECOLLECT_UNSENT;
    }
    return failed.result() == Try.Result.RETURNED ? RECOLLECT_RETURNED : RECOLLECT_REJECTED;
  }
}
