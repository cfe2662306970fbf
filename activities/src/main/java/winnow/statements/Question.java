package winnow.statements;

import winnow.workflows.format.LowercaseEnum;

/** Why Winnow cannot be sure what a line means, so that a person must decide it. */
public enum Question implements LowercaseEnum {
  TAKEN_BACK("debit of our account", "money went out, and the bank does not call it a return"),
  SUM(
      "debit of our account for a sum",
      "it names no items, and the returns on record for its booking date do not add up to it."
          + " Read the bank's file that has the items"),
  REVERSAL("reversal", "money came back in, so the bank may have undone a return"),
  SETTLEMENT_REVERSED("reversal of a credit", "the bank took back money that it had paid in"),
  TRANSFER(
      "credit transfer",
      "the customer may have paid this debt by transfer. It ends when the debt is withdrawn or imported"),
  TRANSFER_SENT_BACK("returned credit transfer", "a transfer that paid a debt may have gone back"),
  NACHA_ENTRY("Nacha entry", "the bank sent it back, and not as an ordinary returned debit"),
  DISHONOURED(
      "dishonoured or contested return", "the two banks disagree on whether the return stands"),
  DUPLICATE(
      "return of a duplicate", "it is a duplicate, and the first copy may have been collected"),
  CANCELLED("cancellation", "the bank cancelled it, and does not say whether money moved"),
  NO_STATUS("status report", "it does not say whether the debit was accepted or rejected"),
  UNNAMED_REJECTIONS(
      "partial rejection",
      "the report names fewer rejections than it counts, so ask the bank which were not collected"),
  PAID_AFTER_FAILURE(
      "settlement", "the money came in after the debit had failed, so the debt may be paid"),
  PAID_AFTER_REJECTION(
      "settlement",
      "the money came in after the bank had rejected the debit, so the debt may be paid."
          + " It ends if the bank books the debit's return"),
  ACCEPTED_AFTER_FAILURE(
      "acceptance", "the bank accepted the debit after it had failed, so it may be collected"),
  OTHER_SETTLEMENT("settlement", "it has a debit ID, and does not agree with the ledger"),
  RETURN_WAS_UNDONE(
      "return", "a return of this debit was undone, and this may be that one or a new one");

  private final String noun;
  private final String why;

  Question(String noun, String why) {
    this.noun = noun;
    this.why = why;
  }

  /** What such a line is called. */
  public String noun() {
    return noun;
  }

  public String why() {
    return why;
  }

  /** Whether such a line is a booking that took money out of the account. */
  boolean isMoneyOut() {
    return this == TAKEN_BACK || this == SETTLEMENT_REVERSED || this == SUM || this == NACHA_ENTRY;
  }
}
