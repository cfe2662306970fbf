package winnow.ledger.report;

import winnow.workflows.format.LowercaseEnum;

/** Where a debt stands, in the order in which reports show debts. */
public enum DebtState implements LowercaseEnum {
  /** Its call has had no clear reply, so it may have been charged. */
  IN_DOUBT,
  RETURNED,
  REJECTED,
  INVALID,
  SKIPPED,
  CANCELLED,
  /** It waits to be sent, or for the reply to a healthy call. */
  ON_ITS_WAY,
  /** Collected, and not returned. */
  PAID;

  /** Whether it is certain that the money was not taken, and no entry is waiting to take it. */
  public boolean isOwed() {
    return this != IN_DOUBT && this != ON_ITS_WAY && this != PAID;
  }

  /** Of several entries of one debt, the one with the highest rank says where the debt stands. */
  int rank() {
    return switch (this) {
      case PAID -> 5;
      case IN_DOUBT -> 4;
      case ON_ITS_WAY -> 3;
      case RETURNED, REJECTED -> 2;
      case CANCELLED, INVALID -> 1;
      case SKIPPED -> 0;
    };
  }
}
