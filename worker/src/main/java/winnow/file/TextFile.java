package winnow.file;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.databind.JsonNode;
import com.google.common.io.ByteSource;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.charset.CharacterCodingException;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import okio.ByteString;
import winnow.entry.BadFileException;
import winnow.jq.Documents;
import winnow.source.ListStream;

/** An open file of UTF-8 text that holds JSON or a table. */
final class TextFile {
  /** A header is not looked for beyond this. */
  private static final int HEAD_CHARS = 1 << 20;

  private static final Pattern JSON_START =
      Pattern.compile("\\s*(\\{\\s*[\"}]|\\[\\s*([\"{\\[\\]\\d-]|null|$))");

  /** Jackson would otherwise keep every field's name that it has seen. */
  private static final JsonFactory JSON =
      Documents.STRICT
          .getFactory()
          .rebuild()
          .disable(JsonFactory.Feature.CANONICALIZE_FIELD_NAMES)
          .build();

  @FunctionalInterface
  interface Reading {
    void read(TextFile file) throws IOException;
  }

  private final RecordReader text;
  private final Optional<Table.Layout> layout;
  private final boolean json;

  private TextFile(RecordReader text, String keyColumn) throws IOException {
    this.text = text;
    String head = text.head(HEAD_CHARS);
    this.layout = Table.find(head, keyColumn);
    // A title such as [1 March] starts like JSON too.
    this.json = JSON_START.matcher(head).lookingAt() && (layout.isEmpty() || head.contains("{"));
  }

  /** A table's header is the first row that names {@code keyColumn}. */
  static void read(ByteSource file, String keyColumn, Reading reading) {
    try {
      refuseBinary(file);
      try (RecordReader text = new RecordReader(file.openStream())) {
        reading.read(new TextFile(text, keyColumn));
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

  private static void refuseBinary(ByteSource file) throws IOException {
    try (InputStream input = file.openStream()) {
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

  boolean isJson() {
    return json;
  }

  Optional<Table.Layout> layout() {
    return layout;
  }

  void readRows(Table table, Consumer<Table.Row> action) throws IOException {
    table.read(text, action);
  }

  /** A list of objects, each of which is given whole. */
  void readJsonRecords(Consumer<Line> action) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      if (parser.nextToken() != JsonToken.START_ARRAY) {
        throw new BadFileException("JSON must be a list of lines, as in [{...}, {...}]");
      }
      while (parser.nextToken() != JsonToken.END_ARRAY) {
        give(parser, Documents.STRICT.readTree(parser), action);
      }
      Documents.expectEnd(parser);
    }
  }

  private void give(JsonParser parser, JsonNode element, Consumer<Line> action) {
    text.beginRecord();
    action.accept(new Line(parser.currentTokenLocation().getLineNr(), element));
  }

  /** A list, or a workflow's input that holds nothing but one. */
  void readJson(Consumer<Line> action) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      boolean wrapped = parser.nextToken() == JsonToken.START_OBJECT;
      String shape =
          "JSON must be a list, or {\"user_ids\": [...]} with no other field. Give a date with --date";
      if (wrapped
          && (!"user_ids".equals(parser.nextFieldName())
              || parser.nextToken() != JsonToken.START_ARRAY)) {
        throw new BadFileException(shape);
      }
      ListStream.read(parser, entry -> give(parser, entry, action));
      if (wrapped && parser.nextToken() != JsonToken.END_OBJECT) {
        throw new BadFileException(shape);
      }
      Documents.expectEnd(parser);
    }
  }
}
