package winnow.workflows.activity;

/** The ledger's answer to a person's decision. */
public record DecisionResult(boolean taken, String message) {
  public static DecisionResult notTaken(String why) {
    return new DecisionResult(false, "Nothing was changed: " + why + ".");
  }
}
