package winnow.ledger.bank;

import java.util.function.Consumer;
import winnow.statements.BadStatementException;
import winnow.statements.Statement;
import winnow.statements.StatementLine;

/** A statement, with the name of its file or feed. */
public record NamedStatement(String name, Statement statement) {
  /** A refusal names the statement. */
  void read(Consumer<StatementLine> line) {
    try {
      statement.read(line);
    } catch (BadStatementException e) {
      throw e.in(name);
    }
  }
}
