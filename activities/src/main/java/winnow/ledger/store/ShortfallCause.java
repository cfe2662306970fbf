package winnow.ledger.store;

import winnow.workflows.format.LowercaseEnum;

/** Why money that is owed may not have been collected. A number of entries follows each text. */
public enum ShortfallCause implements LowercaseEnum {
  INVALID("Invalid"),
  /** The entry that it was skipped for is not plainly the same debt. */
  OTHER_DEBT(
      "Skipped, since the user has another entry or charge that may or may not be the same debt"),
  /** It is the same debt, but the other entry was only in a call or a doubt. */
  UNCONFIRMED("Skipped for a call that then did not charge them"),
  OTHER_AMOUNT("Skipped, since the reference was sent before with another amount or currency"),
  REUSED(
      "Skipped as paid, withdrawn or failed, but listed again after a week or more, so the reference may be in use for a new debt"),
  UNBLOCKED("Skipped for a hold, a withdrawal or a bank line that has ended since"),
  DETAILS_CHANGED("Skipped by a recollect, since their details changed while it waited"),
  PAID_ANOTHER_WAY(
      "Imported while Winnow's own charge stood, which then came back, so they may or may not be paid"),
  UNLISTED_RETURNED(
      "Returned, and no longer listed by the source, which has never listed a returned debt again"),
  UNLISTED("No longer listed by the source, which has never confirmed a debt"),
  INVALID_AT_SOURCE("Not sent again, since the source now gives an invalid entry"),
  RETRY_EXPIRED("Not retried, since retries.within ran out"),
  RETRY_CHANGED("Not retried, since the reference came with another user, amount or currency"),
  RETRY_NOT_SENT("Not retried, since the retry was cancelled or is invalid"),
  RETRY_ADOPTED("Not retried, since the ledger was adopted and may lack later tries");

  private final String text;

  ShortfallCause(String text) {
    this.text = text;
  }

  public String text() {
    return text;
  }
}
