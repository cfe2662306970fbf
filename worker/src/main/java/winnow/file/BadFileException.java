package winnow.file;

import winnow.workflows.format.Text;

/** A file that is refused whole. The message says where the fault is, and how to correct it. */
public final class BadFileException extends RuntimeException {
  private final String withoutValue;

  BadFileException(String problem) {
    this(problem, problem);
  }

  private BadFileException(String problem, String withoutValue) {
    super(problem);
    this.withoutValue = withoutValue;
  }

  static BadFileException at(long line, String value, String problem) {
    return new BadFileException(
        "line " + line + ", \"" + Text.line(value, 80) + "\": " + problem,
        "line " + line + ": " + problem);
  }

  /** For Temporal's history and logs. A bad value may be an account's number. */
  String withoutValue() {
    return withoutValue;
  }
}
