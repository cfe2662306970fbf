package winnow.ledger.store;

import winnow.workflows.format.LowercaseEnum;

/** Where an attempt stands. The first three hold its users: nobody else may send them. */
public enum AttemptState implements LowercaseEnum {
  /** Claimed, and before its deadline. */
  CALLING,
  /** In doubt, and to be sent again under its idempotency key. */
  RESENDING,
  /** Waits for a person to say whether it was charged. */
  IN_DOUBT,
  /** Charged nobody, and waits for a person. */
  REFUSED,
  SETTLED;

  boolean holdsUsers() {
    return this == CALLING || this == RESENDING || this == IN_DOUBT;
  }

  public boolean waitsForAPerson() {
    return this == IN_DOUBT || this == REFUSED;
  }
}
