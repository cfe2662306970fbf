package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonCreator;
import winnow.workflows.format.LowercaseEnum;

/** Where a debt stands. A debt is in the first of these states that fits. */
public enum DebtState implements LowercaseEnum {
  /** It is in a call, submitted or in doubt, so it may have been charged. */
  SENDING,
  /** It is collected, and the bank has said that the money arrived. */
  SETTLED,
  /** It has a charge, or was imported, and that has not been returned. */
  COLLECTED,
  /** It is no longer to be collected. */
  WITHDRAWN,
  /** Its last try was rejected or returned. */
  FAILED,
  /** It is on a list that has yet to send it. */
  WAITING,
  /** Each of its entries was invalid, skipped or cancelled. */
  UNSENT,
  /** Its reference was never listed or withdrawn. */
  UNKNOWN;

  /** An older client also reads a word that only a newer worker uses as {@link #UNKNOWN}. */
  @JsonCreator
  static DebtState fromJson(String word) {
    return LowercaseEnum.find(DebtState.class, word).orElse(UNKNOWN);
  }

  public boolean isPaid() {
    return this == SETTLED || this == COLLECTED;
  }

  public boolean isOwed() {
    return this == FAILED || this == UNSENT;
  }
}
