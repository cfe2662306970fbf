package winnow.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.io.MoreFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import winnow.entry.BadFileException;
import winnow.entry.EntryRules;
import winnow.entry.Feed;

/** References in a file: one a line, a table with a reference column, or a JSON list. */
public record ReferenceFile(Path file) implements Feed {
  private static final Table.Layout ONE_A_LINE =
      new Table.Layout(',', 0, 0, List.of(Header.REFERENCE));

  private static final Pattern TOTAL = Pattern.compile(TotalsCheck.LABEL + "( [\\d.,]+)?");

  /** How a code fence, a table's row, an item of a list or a heading starts. */
  private static final Pattern MARKDOWN = Pattern.compile("`|~~~|\\||([-*]|#+) ");

  /** Reads it to the end, and throws {@link BadFileException} at the first thing wrong. */
  public void check() {
    AtomicLong count = new AtomicLong();
    forEach(
        reference -> {
          if (count.incrementAndGet() > EntryRules.MOST_ENTRIES) {
            throw new BadFileException("it is past the limit of 10 million references");
          }
        });
    if (count.get() == 0) {
      throw new BadFileException("it holds no references");
    }
  }

  /** Each element is a reference, as text. */
  @Override
  public void forEach(Consumer<JsonNode> action) {
    Consumer<Line> each = line -> action.accept(reference(line));
    TextFile.read(MoreFiles.asByteSource(file), Header.REFERENCE, text -> read(text, each));
  }

  private static void read(TextFile text, Consumer<Line> action) throws IOException {
    if (text.isJson()) {
      text.readJson(action);
      return;
    }
    // Above the header, a word with a digit in it may be a reference that would be left out.
    Predicate<String> isId = cell -> cell.matches("\\S*\\d\\S*");
    TotalsCheck totals = new TotalsCheck();
    text.readRows(
        new Table(text.layout().orElse(ONE_A_LINE), Header.Content.REFERENCES, isId),
        row -> {
          refuseIfNoDebt(row);
          totals.add(row);
          action.accept(new Line(row.line(), row.fields()));
        });
    totals.end();
  }

  /**
   * Any text can be a reference, so these rows would be withdrawn as debts that are not known yet.
   */
  private static void refuseIfNoDebt(Table.Row row) {
    String text = row.fields().path(Header.REFERENCE).asText(row.cells().get(0));
    if (TOTAL.matcher(text).matches()) {
      throw notAReference(row, text, "a row of totals");
    } else if (MARKDOWN.matcher(text).lookingAt()) {
      throw notAReference(row, text, "Markdown");
    } else if (text.equalsIgnoreCase(Header.REFERENCE)) {
      throw notAReference(row, text, "a repeated header");
    }
  }

  private static BadFileException notAReference(Table.Row row, String text, String what) {
    return BadFileException.at(
        row.line(),
        text,
        "this looks like "
            + what
            + ". Remove it. If it is a real reference, give it on the command line or in a JSON list");
  }

  private static JsonNode reference(Line line) {
    JsonNode given = line.entry().isObject() ? line.entry().path(Header.REFERENCE) : line.entry();
    String problem =
        given.isTextual() || given.isIntegralNumber()
            ? EntryRules.referenceProblem(given.asText())
            : "it has no reference";
    if (problem != null) {
      throw BadFileException.at(line.number(), given.asText(), problem);
    }
    return TextNode.valueOf(given.asText());
  }
}
