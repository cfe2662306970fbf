package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.jspecify.annotations.Nullable;

/**
 * An entry that was not collected.
 *
 * @param userId null for an entry that held no ID
 * @param outcome null only in a client that is older than the outcome
 * @param reason null where the provider gave none, and for an open entry
 * @param reference null if the entry has none
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
@JsonIgnoreProperties(ignoreUnknown = true)
public record LeftOut(
    @Nullable UserId userId,
    @Nullable Outcome outcome,
    @Nullable String reason,
    @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String reference) {
  /** The most that a result holds. The ledger has the rest. */
  public static final int LIMIT = 100;

  /** For an entry with no reference. */
  public LeftOut(@Nullable UserId userId, @Nullable Outcome outcome, @Nullable String reason) {
    this(userId, outcome, reason, null);
  }
}
