package winnow.file;

import java.nio.file.Path;
import java.util.function.Consumer;
import winnow.workflows.UserId;

/** A JSON list or a table of records other than entries, such as the lines of a statement. */
public final class RecordFile {
  /**
   * Gives each row as an object, in which an empty cell is no field. Headings, IDs and amounts are
   * read as in a {@link ListFile}. JSON values are given untouched.
   *
   * <p>It may throw {@link BadFileException} after the last row, so act on none until it returns.
   *
   * @param keyColumn a table's header is the first row that names this column
   */
  public static void read(Path file, String keyColumn, Consumer<Line> action) {
    TextFile.<Boolean>read(
        file,
        keyColumn,
        text -> {
          if (text.isJson()) {
            text.readJson(action);
          } else {
            Table.Layout layout = text.layout().orElseThrow(() -> noHeader(keyColumn));
            text.readRows(
                new Table(layout, true, cell -> UserId.isUuid(cell) || cell.matches("\\d+")),
                row -> action.accept(new Line(row.line(), row.fields())));
          }
          return true;
        });
  }

  private static BadFileException noHeader(String keyColumn) {
    return new BadFileException(
        "it is neither a JSON list nor a table with a column named " + keyColumn);
  }

  private RecordFile() {}
}
