package winnow.entry;

import winnow.workflows.format.Text;

/**
 * A list file, a bank file or a fetch of the statements feed that is refused whole. The message
 * says where the fault is, and how to correct it.
 */
public final class BadFileException extends RuntimeException {
  private final String withoutValue;

  public BadFileException(String problem) {
    this(problem, problem);
  }

  public BadFileException(String problem, String withoutValue) {
    super(problem);
    this.withoutValue = withoutValue;
  }

  public BadFileException(long line, String problem) {
    this("line " + line + ": " + problem);
  }

  public static BadFileException at(long line, String value, String problem) {
    return new BadFileException(
        "line " + line + ", \"" + Text.line(value, 80) + "\": " + problem,
        "line " + line + ": " + problem);
  }

  /** The same, with the name of the file in front. */
  public BadFileException in(String name) {
    String start = Text.line(name, 200) + " was refused: ";
    return new BadFileException(start + getMessage(), start + withoutValue);
  }

  /** The message for Temporal's history and logs. A bad value may be an account's number. */
  public String withoutValue() {
    return withoutValue;
  }
}
