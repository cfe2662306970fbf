package winnow.statements;

import winnow.workflows.format.Text;

/** A statement that is refused whole. The message says where, and what is wrong there. */
public final class BadStatementException extends RuntimeException {
  private final String withoutValue;

  public BadStatementException(String problem) {
    this(problem, problem);
  }

  public BadStatementException(String problem, String withoutValue) {
    super(problem);
    this.withoutValue = withoutValue;
  }

  BadStatementException(long line, String problem) {
    this("line " + line + ": " + problem);
  }

  static BadStatementException ofValue(long line, String value, String problem) {
    return new BadStatementException(
        "line " + line + ", \"" + Text.line(value, 80) + "\": " + problem,
        "line " + line + ": " + problem);
  }

  /** The same, with the name of the statement in front. */
  public BadStatementException in(String name) {
    String start = Text.line(name, 200) + " was refused: ";
    return new BadStatementException(start + getMessage(), start + withoutValue);
  }

  /** The message for Temporal's history and logs. A bad value may be an account's number. */
  public String withoutValue() {
    return withoutValue;
  }
}
