package winnow.statements;

import winnow.workflows.format.Text;

/** A statement that is refused whole. The message says where, and what is wrong there. */
public final class BadStatementException extends RuntimeException {
  public BadStatementException(String problem) {
    super(problem);
  }

  BadStatementException(long line, String problem) {
    super("line " + line + ": " + problem);
  }

  static BadStatementException ofValue(long line, String value, String problem) {
    return new BadStatementException(
        "line " + line + ", \"" + Text.line(value, 80) + "\": " + problem);
  }
}
