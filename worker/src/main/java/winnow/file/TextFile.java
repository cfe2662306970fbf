package winnow.file;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.channels.SeekableByteChannel;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import okio.ByteString;
import winnow.jq.Documents;
import winnow.source.ListStream;

/** An open file of UTF-8 text that holds JSON or a table. */
final class TextFile {
  /** A header is not looked for beyond this. */
  private static final int HEAD_CHARS = 1 << 20;

  private static final Pattern JSON_START =
      Pattern.compile("\\s*(\\{\\s*[\"}]|\\[\\s*([\"{\\[\\]\\d-]|null|$))");

  @FunctionalInterface
  interface Reading<T> {
    T read(TextFile file) throws IOException;
  }

  private final Path path;
  private final BufferedReader text;
  private final Optional<Table.Layout> layout;
  private final boolean json;

  private TextFile(Path path, BufferedReader text, String keyColumn) throws IOException {
    this.path = path;
    this.text = text;
    String head = head(text);
    this.layout = Table.find(head, keyColumn);
    // A title such as [1 March] starts like JSON too.
    this.json = JSON_START.matcher(head).lookingAt() && (layout.isEmpty() || head.contains("{"));
  }

  /** A table's header is the first row that names {@code keyColumn}. */
  static <T> T read(Path path, String keyColumn, Reading<T> reading) {
    try {
      refuseBinary(path);
      try (BufferedReader text = Files.newBufferedReader(path)) {
        return reading.read(new TextFile(path, text, keyColumn));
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

  private static void refuseBinary(Path file) throws IOException {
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

  boolean isJson() {
    return json;
  }

  Optional<Table.Layout> layout() {
    return layout;
  }

  void readRows(Table table, Consumer<Table.Row> action) throws IOException {
    table.read(text, endsWithLineBreak(), action);
  }

  private boolean endsWithLineBreak() throws IOException {
    try (SeekableByteChannel bytes = Files.newByteChannel(path)) {
      ByteBuffer last = ByteBuffer.allocate(1);
      bytes.position(Math.max(0, bytes.size() - 1)).read(last);
      return last.get(0) == '\n' || last.get(0) == '\r';
    }
  }

  /** A list, or a workflow's input that holds nothing but one. */
  void readJson(Consumer<Line> action) throws IOException {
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
