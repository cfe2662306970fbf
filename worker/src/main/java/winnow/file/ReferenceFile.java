package winnow.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import com.google.common.io.MoreFiles;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import winnow.entry.EntryRules;
import winnow.entry.Feed;

/** References in a file: one a line, a table with a reference column, or a JSON list. */
public record ReferenceFile(Path file) {
  private static final Table.Layout ONE_A_LINE =
      new Table.Layout(',', 0, 0, List.of(Header.REFERENCE));

  /** Reads it to the end, and throws {@link BadFileException} at the first thing wrong. */
  public void check() {
    AtomicLong count = new AtomicLong();
    feed()
        .forEach(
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
  public Feed feed() {
    return action -> {
      Consumer<Line> each = line -> action.accept(reference(line));
      var unused =
          TextFile.read(
              MoreFiles.asByteSource(file),
              Header.REFERENCE,
              text -> {
                if (text.isJson()) {
                  text.readJson(each);
                } else {
                  // Above the header, a word with a digit in it may be a reference that would be
                  // left out.
                  Table table =
                      new Table(
                          text.layout().orElse(ONE_A_LINE),
                          Header.Content.REFERENCES,
                          cell -> cell.matches("\\S*\\d\\S*"));
                  text.readRows(table, row -> each.accept(new Line(row.line(), row.fields())));
                }
                return true;
              });
    };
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
