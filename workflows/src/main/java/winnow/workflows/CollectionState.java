package winnow.workflows;

import com.fasterxml.jackson.annotation.JsonValue;

/** Where a run stands. Admins filter on it in the Web UI. */
public enum CollectionState {
  COLLECTING("Collecting"),
  WAITING("Waiting"),
  NEEDS_ATTENTION("NeedsAttention"),
  DONE("Done");

  private final String keyword;

  CollectionState(String keyword) {
    this.keyword = keyword;
  }

  @JsonValue
  public String keyword() {
    return keyword;
  }
}
