package winnow.workflows.activity;

/** The ledger's answer to a person's decision. */
public record DecisionResult(boolean taken, String message) {}
