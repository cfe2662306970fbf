package winnow.file;

import java.io.IOException;
import java.nio.file.Path;
import java.time.ZoneId;
import java.util.function.Consumer;
import winnow.statements.BadStatementException;
import winnow.statements.BankFile;
import winnow.statements.JsonLines;
import winnow.statements.Statement;
import winnow.statements.StatementLine;

/** Opens a file for {@code reconcile}: a bank's own format, or a table or JSON list of lines. */
public final class StatementFiles {
  /** {@code file} is read more than once, so it must not be a pipe. */
  public static Statement open(Path file, ZoneId zone) throws IOException {
    return BankFile.open(file, zone).orElse(lines -> readRecords(file, zone, lines));
  }

  private static void readRecords(Path file, ZoneId zone, Consumer<StatementLine> lines) {
    try {
      RecordFile.read(
          file, "status", line -> lines.accept(JsonLines.read(line.number(), line.entry(), zone)));
    } catch (BadFileException e) {
      throw new BadStatementException(String.valueOf(e.getMessage()));
    }
  }

  private StatementFiles() {}
}
