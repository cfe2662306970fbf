package winnow.ledger.report;

import winnow.workflows.format.LowercaseEnum;

/** The groups in which reports show the debts that are not paid, in their order. */
public enum Standing implements LowercaseEnum {
  /** Its call has had no clear reply, so it may have been charged. */
  IN_DOUBT,
  RETURNED,
  REJECTED,
  INVALID,
  SKIPPED,
  CANCELLED,
  /** It waits to be sent, or for the reply to a healthy call. */
  ON_ITS_WAY;

  public boolean isOwed() {
    return this != IN_DOUBT && this != ON_ITS_WAY;
  }
}
