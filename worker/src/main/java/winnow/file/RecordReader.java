package winnow.file;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import winnow.entry.BadFileException;

/** UTF-8 text whose rows, or JSON elements, have a limit. Parsers hold a whole one in memory. */
final class RecordReader extends BufferedReader {
  static final int LONGEST = 1 << 20;

  private int recordLength;
  private char last;

  RecordReader(InputStream bytes) {
    super(new InputStreamReader(new BufferedInputStream(bytes, 64 << 10), UTF_8.newDecoder()));
  }

  /** The start of the text, which is left unread but for its byte order mark. */
  String head(int length) throws IOException {
    mark(1);
    if (read() != '\uFEFF') {
      reset();
    }
    mark(length + 1);
    char[] head = new char[length];
    int filled = 0;
    for (int count = 0; count >= 0 && filled < length; ) {
      count = super.read(head, filled, length - filled);
      filled += Math.max(0, count);
    }
    reset();
    return new String(head, 0, filled);
  }

  void beginRecord() {
    recordLength = 0;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    if (recordLength > LONGEST) {
      throw new BadFileException(
          "a row or an element is past the limit of 1 MiB. Look for a quote that is not closed");
    }
    int count = super.read(into, offset, Math.min(length, 8192));
    if (count > 0) {
      recordLength += count;
      last = into[offset + count - 1];
    }
    return count;
  }

  /** Once all is read: whether the last line is ended, and so known to be whole. */
  boolean endsWithLineBreak() {
    return last == '\n' || last == '\r';
  }
}
