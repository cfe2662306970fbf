package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonCreator;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.LowercaseEnum;

/** What became of an entry. The last two are not final. */
public enum Outcome implements LowercaseEnum {
  COLLECTED,
  REJECTED,
  INVALID,
  SKIPPED,
  CANCELLED,
  PENDING,
  IN_DOUBT;

  /** Null for a word that a newer worker uses, so that an older client can read the rest. */
  @JsonCreator
  static @Nullable Outcome fromJson(String word) {
    return LowercaseEnum.find(Outcome.class, word).orElse(null);
  }
}
