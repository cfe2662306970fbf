package winnow.file;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import okio.ByteString;
import winnow.entry.EntryRules;
import winnow.jq.Documents;
import winnow.source.ListStream;
import winnow.workflows.format.Json;

/** A list in a file: JSON, one ID a line, or a table as a spreadsheet saves it. */
public final class ListFile {
  /** A header is not looked for beyond this. */
  private static final int HEAD_CHARS = 1 << 20;

  private static final Pattern JSON_START =
      Pattern.compile("\\s*(\\{\\s*[\"}]|\\[\\s*([\"{\\[\\]\\d-]|null|$))");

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
              String problem = rules.check(0, line.entry()).problem();
              if (problem != null) {
                JsonNode id = line.entry().isObject() ? line.entry().path("user_id") : line.entry();
                boolean mayBeHeader = count[0] == 0 && line.entry().isTextual();
                throw BadFileException.at(
                    line.number(),
                    id.isContainerNode() ? Json.write(id) : id.asText(),
                    problem
                        + (mayBeHeader
                            ? ". If this is a title or a header, the table needs a column named user_id"
                            : ""));
              }
              if (++count[0] > EntryRules.MOST_ENTRIES) {
                throw new BadFileException("it is past the limit of 10 million entries");
              }
            });
    if (count[0] == 0) {
      throw new BadFileException("it holds no entries");
    }
    return new Summary(count[0], ignored);
  }

  public void forEach(Consumer<Line> action) {
    var unused = read(action);
  }

  private List<String> read(Consumer<Line> action) {
    try {
      refuseBinary();
      try (BufferedReader text = Files.newBufferedReader(file)) {
        String head = head(text);
        Optional<Table> table = Table.find(head, rules.objectsAllowed());
        if (JSON_START.matcher(head).lookingAt() && (table.isEmpty() || head.contains("{"))) {
          readJson(text, action);
          return List.of();
        }
        return table.orElseGet(Table::ofBareIds).read(text, action);
      }
    } catch (JsonProcessingException e) {
      throw new BadFileException("it " + Documents.problem(e));
    } catch (IOException e) {
      throw unreadable(e);
    } catch (UncheckedIOException e) {
      throw unreadable(requireNonNull(e.getCause()));
    }
  }

  private static RuntimeException unreadable(IOException e) {
    return e instanceof CharacterCodingException
        ? new BadFileException("its encoding is not UTF-8. Save it as \"CSV UTF-8\"")
        : new UncheckedIOException(e);
  }

  private void refuseBinary() throws IOException {
    try (InputStream input = Files.newInputStream(file)) {
      ByteString start = ByteString.of(input.readNBytes(512));
      if (start.startsWith(ByteString.decodeHex("504b0304"))
          || start.startsWith(ByteString.decodeHex("d0cf11e0"))) {
        throw new BadFileException(
            "it is a workbook or an archive. Save the sheet as \"CSV UTF-8\"");
      }
      if (start.indexOf(new byte[] {0}) >= 0) {
        throw new BadFileException(
            "it holds NUL bytes, so its encoding is UTF-16 or it is not text. Save it as \"CSV UTF-8\"");
      }
    }
  }

  /** The start of the text, which is left unread but for its byte order mark. */
  private static String head(BufferedReader text) throws IOException {
    text.mark(1);
    if (text.read() != '\uFEFF') {
      text.reset();
    }
    text.mark(HEAD_CHARS + 1);
    char[] head = new char[HEAD_CHARS];
    int length = Math.max(0, text.read(head));
    text.reset();
    return new String(head, 0, length);
  }

  /** A list, or a workflow's input that holds nothing but one. */
  private static void readJson(Reader text, Consumer<Line> action) throws IOException {
    try (JsonParser parser = Documents.STRICT.createParser(text)) {
      boolean wrapped = parser.nextToken() == JsonToken.START_OBJECT;
      String shape =
          "JSON must be a list, or {\"user_ids\": [...]} with no other field. Give a date with --date";
      if (wrapped
          && (!"user_ids".equals(parser.nextFieldName())
              || parser.nextToken() != JsonToken.START_ARRAY)) {
        throw new BadFileException(shape);
      }
      ListStream.read(
          parser,
          entry -> action.accept(new Line(parser.currentTokenLocation().getLineNr(), entry)));
      if (wrapped && parser.nextToken() != JsonToken.END_OBJECT) {
        throw new BadFileException(shape);
      }
      Documents.expectEnd(parser);
    }
  }
}
