package winnow.file;

import winnow.workflows.format.Text;

/** A file that is refused whole. The message says where the fault is, and how to correct it. */
public final class BadFileException extends RuntimeException {
  BadFileException(String problem) {
    super(problem);
  }

  static BadFileException at(long line, String value, String problem) {
    return new BadFileException("line " + line + ", \"" + Text.line(value, 80) + "\": " + problem);
  }
}
