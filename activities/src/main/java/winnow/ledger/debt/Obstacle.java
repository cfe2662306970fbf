package winnow.ledger.debt;

/** Why a debt is not sent. The words are the reason of a skipped entry, and name no customer. */
public enum Obstacle {
  PAID("the debt has been collected"),
  WITHDRAWN("it is withdrawn"),
  SENDING("it is in a call or a doubt"),
  IN_QUESTION("a bank line that may be about it waits for a decision"),
  ON_HOLD("on hold"),

  STOPPED_BY_CUSTOMER(
      "the customer refused its last debit, so a person must name it to send it again"),
  TRIED_THREE_TIMES(
      "it has failed three times, which is Nacha's limit, so a person must name it to send it again"),
  PAID_ANOTHER_WAY(
      "it was imported before its debit came back, so it may have been paid another way"),

  RETURNED("the bank returned it, so only a retry or a recollect of returned debts sends it again"),
  RETRY_PLANNED("a retry of it is planned"),
  RETRIES_OVER("it has had its last retry"),
  NOT_DUE("its retry is no longer due"),
  RECOLLECT_REJECTED(
      "a recollect has sent it and it was rejected, so a person must name it to send it again"),
  DUE_LATER("its due date is still to come, so recollect that date instead"),
  SENT_TODAY("it was named and sent today already"),
  PURGED("its first date was purged, so it may have been collected"),
  TOO_MANY(
      "the user has over 1,000 entries with no reference on this date, so send them with references instead"),

  NO_DETAILS("the ledger has no entry for it"),
  UNLISTED("the source no longer lists it"),
  INVALID("its newest listing is invalid"),
  OTHER_MONEY("its user, amount or currency differs from the debit that failed"),
  OTHER_UNIT(
      "amount_unit has changed since it was stored, so it would be sent with another amount"),

  SENT_SINCE("it was already sent again after this failure"),
  DETAILS_CHANGED("its details changed after this list was stored"),

  OPEN("another entry of the same debt has yet to be sent"),
  NOT_CONFIRMED("the source has not confirmed it"),
  REPEAT("another entry of the same debt is taken"),
  ONE_AT_A_TIME(
      "one list charges a user only once without references, so recollect again afterwards");

  private final String reason;

  Obstacle(String reason) {
    this.reason = reason;
  }

  public String reason() {
    return reason;
  }
}
