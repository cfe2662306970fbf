package winnow.ledger.store;

import winnow.workflows.format.LowercaseEnum;

/** Where an attempt stands. {@link Transitions} has the changes that are allowed. */
public enum AttemptState implements LowercaseEnum {
  /** Claimed, and before its deadline. */
  CALLING,
  /** In doubt, and to be sent again under its idempotency key. */
  RESENDING,
  /** The provider has the call, and a look-up will give its result. */
  SUBMITTED,
  /** Waits for a person to say whether it was charged. */
  IN_DOUBT,
  /** Charged nobody, and waits for a person. */
  PARKED,
  /** Ended, by a reply or by a decision. */
  ENDED;

  /** The ledger and the reports have two of these states under older words. */
  @Override
  public String word() {
    return switch (this) {
      case PARKED -> "refused";
      case ENDED -> "settled";
      default -> LowercaseEnum.super.word();
    };
  }

  /** Whether the call may charge, so that no other list may send its users. */
  public boolean holdsUsers() {
    return this != PARKED && this != ENDED;
  }

  public boolean waitsForAPerson() {
    return this == IN_DOUBT || this == PARKED;
  }
}
