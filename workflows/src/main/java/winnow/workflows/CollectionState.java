package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonCreator;
import com.fasterxml.jackson.annotation.JsonValue;
import java.util.stream.Stream;

/** Where a run stands. Admins filter on it in the Web UI. */
public enum CollectionState {
  COLLECTING("Collecting"),
  WAITING("Waiting"),
  NEEDS_ATTENTION("NeedsAttention"),
  DONE("Done"),
  /** No run has this state. A client reads it for one that a newer worker uses. */
  UNKNOWN("Unknown");

  private final String keyword;

  CollectionState(String keyword) {
    this.keyword = keyword;
  }

  @JsonCreator
  static CollectionState fromJson(String keyword) {
    return Stream.of(values())
        .filter(state -> state.keyword.equals(keyword))
        .findAny()
        .orElse(UNKNOWN);
  }

  @JsonValue
  public String keyword() {
    return keyword;
  }
}
