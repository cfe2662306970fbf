package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonCreator;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.LowercaseEnum;

/** Why a run needs attention. The runbook has an entry for each. */
public enum Cause implements LowercaseEnum {
  /** The provider may have charged the batch. */
  IN_DOUBT,
  /** The call is parked: nobody was charged, and sending it again would not help. */
  REFUSED,
  /** A late reply says the opposite of a person's decision. */
  CONTRADICTED,
  LEDGER,
  SOURCE,
  /** The list is held until a person approves or cancels it. */
  REVIEW;

  /** Null for a word that a newer worker uses, so that an older client can read the rest. */
  @JsonCreator
  static @Nullable Cause fromJson(String word) {
    return LowercaseEnum.find(Cause.class, word).orElse(null);
  }
}
