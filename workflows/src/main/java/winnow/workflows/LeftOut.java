package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import org.jspecify.annotations.Nullable;

/**
 * An entry that was not collected.
 *
 * @param userId null for an entry that held no ID
 * @param outcome null only in a client that is older than the outcome
 * @param reason null where the provider gave none, and for an open entry
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
@JsonIgnoreProperties(ignoreUnknown = true)
public record LeftOut(@Nullable UserId userId, @Nullable Outcome outcome, @Nullable String reason) {
  /** The most that a result holds. The ledger has the rest. */
  public static final int LIMIT = 100;
}
