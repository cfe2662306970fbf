package winnow.workflows;

/** The ledger's answer to a person's decision. */
public record Ruling(boolean taken, String message) {}
