package winnow.ledger.bank;

import java.util.function.Consumer;
import winnow.entry.BadFileException;
import winnow.statements.Statement;
import winnow.statements.StatementLine;

/**
 * A statement, with the name of its file or feed.
 *
 * @param feed whether it is a fetch, which repeats the lines of the one before
 */
public record NamedStatement(String name, Statement statement, boolean feed) {
  /** Stands between a zip's name and that of a file in it. */
  public static final String IN_ARCHIVE = "!/";

  /** A file. */
  public NamedStatement(String name, Statement statement) {
    this(name, statement, false);
  }

  /** A refusal names the statement. */
  void read(Consumer<StatementLine> line) {
    try {
      statement.read(line);
    } catch (BadFileException e) {
      throw e.in(name);
    }
  }
}
