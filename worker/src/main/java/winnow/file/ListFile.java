package winnow.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import winnow.entry.AmountUnit;
import winnow.entry.BadFileException;
import winnow.entry.EntryRules;
import winnow.workflows.format.Json;

/** A list in a file: JSON, one ID a line, or a table as a spreadsheet saves it. */
public final class ListFile {
  private final Path file;
  private final EntryRules rules;

  /** {@code file} must not change between reads, and each read must see all of it: no pipe. */
  public ListFile(Path file, EntryRules rules) {
    this.file = file;
    this.rules = rules;
  }

  /** The columns of a table that are not read, because the default request sends only IDs. */
  public record Summary(long entries, List<String> ignoredColumns) {}

  /** Reads it to the end, and throws {@link BadFileException} at the first thing wrong. */
  public Summary check() {
    long[] count = {0};
    List<String> ignored =
        read(
            line -> {
              check(line, count[0] == 0);
              if (++count[0] > EntryRules.MOST_ENTRIES) {
                throw new BadFileException("it is past the limit of 10 million entries");
              }
            });
    if (count[0] == 0) {
      throw new BadFileException("it holds no entries");
    }
    return new Summary(count[0], ignored);
  }

  private void check(Line line, boolean isFirst) {
    JsonNode entry = line.entry();
    String problem = rules.check(0, entry).problem();
    if (problem != null) {
      JsonNode id = entry.isObject() ? entry.path("user_id") : entry;
      if (isFirst && entry.isTextual()) {
        problem += ". If this is a title or a header, the table needs a column named user_id";
      }
      throw BadFileException.at(
          line.number(), id.isContainerNode() ? Json.write(id) : id.asText(), problem);
    }
  }

  public void forEach(Consumer<Line> action) {
    var unused = read(action);
  }

  /** Returns the columns that were not read. */
  private List<String> read(Consumer<Line> action) {
    List<String> ignored = new ArrayList<>();
    TextFile.read(
        MoreFiles.asByteSource(file), Header.USER_ID, text -> ignored.addAll(read(text, action)));
    return ignored;
  }

  private List<String> read(TextFile text, Consumer<Line> action) throws IOException {
    if (text.isJson()) {
      text.readJson(action);
      return List.of();
    }
    Header.Content content = rules.objectsAllowed() ? Header.Content.ENTRIES : Header.Content.IDS;
    Table table =
        new Table(
            text.layout().orElse(Table.Layout.BARE_IDS),
            content,
            cell -> rules.idProblem(cell) == null);
    Header header = table.header();
    TotalsCheck totals = new TotalsCheck();
    text.readRows(
        table,
        row -> {
          totals.add(row);
          action.accept(new Line(row.line(), entry(header, row)));
        });
    totals.end();
    return header.names().stream().filter(name -> !name.isEmpty() && !header.isRead(name)).toList();
  }

  /** An empty ID or reference is kept, so that the rules for entries refuse it. */
  private JsonNode entry(Header header, Table.Row row) {
    ObjectNode fields = row.fields();
    if (header.amountIndex() >= 0 && !fields.has(Header.AMOUNT)) {
      throw new BadFileException(
          "line " + row.line() + " has no amount. Give it one, or remove the row");
    }
    if (rules.amountUnit() == AmountUnit.MINOR
        && fields.path(Header.AMOUNT).asText().contains(".")) {
      throw BadFileException.at(
          row.line(),
          row.cells().get(header.amountIndex()),
          "this amount is invalid: it has decimals, and amount_unit is minor. Write it in minor units, as 1990 for 19.90");
    }
    for (String name : List.of(Header.USER_ID, Header.REFERENCE)) {
      if (!fields.has(name) && header.names().contains(name)) {
        fields.put(name, "");
      }
    }
    return fields.size() == 1 ? fields.path(Header.USER_ID) : fields;
  }
}
