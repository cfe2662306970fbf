package winnow.statements;

import java.util.function.Consumer;
import winnow.entry.BadFileException;

/** The lines of one file or one fetch. */
@FunctionalInterface
public interface Statement {
  int MOST_LINES = 10_000_000;

  /**
   * Streams the lines in order. It may throw {@link BadFileException} after some of them, so no
   * line counts until this returns.
   */
  void read(Consumer<StatementLine> line);
}
