package winnow.statements;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedInputStream;
import java.io.BufferedReader;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.Reader;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import winnow.entry.BadFileException;

/**
 * The text of an XML file, without the blank lines before it. The parser would refuse those, and
 * would print its own error for bytes that it cannot decode.
 */
final class XmlText extends FilterReader {
  private static final int HEAD_BYTES = 4096;
  private static final int LONGEST_TOKEN = 1 << 20;
  private static final Pattern DECLARED =
      Pattern.compile("<\\?xml[^>]*encoding\\s*=\\s*[\"']([\\w.:-]{1,40})");

  private final Charset charset;
  private long blankLines;
  private int tokenLength;

  private XmlText(Reader text, Charset charset) throws IOException {
    super(text);
    this.charset = charset;
    int next;
    do {
      text.mark(1);
      next = text.read();
      blankLines += next == '\n' ? 1 : 0;
    } while (next == '\uFEFF' || Character.isWhitespace(next));
    text.reset();
  }

  static XmlText of(InputStream input) throws IOException {
    InputStream bytes = new BufferedInputStream(input, 64 << 10);
    bytes.mark(HEAD_BYTES);
    Charset charset = charsetOf(new String(bytes.readNBytes(HEAD_BYTES), ISO_8859_1));
    bytes.reset();
    try {
      return new XmlText(
          new BufferedReader(new InputStreamReader(bytes, charset.newDecoder())), charset);
    } catch (CharacterCodingException e) {
      throw notIn(charset.name());
    }
  }

  private static Charset charsetOf(String head) {
    int zero = head.indexOf('\0');
    boolean wide = zero >= 0 && zero < 4;
    Matcher declared = DECLARED.matcher(head.replace("\0", ""));
    String name = declared.find() ? declared.group(1) : wide ? "UTF-16" : "UTF-8";
    if (wide != name.toUpperCase(Locale.ROOT).startsWith("UTF-16")) {
      throw notIn(name);
    }
    if (wide) {
      return zero % 2 == 0 ? StandardCharsets.UTF_16BE : StandardCharsets.UTF_16LE;
    }
    try {
      // An editor that saves as UTF-8 adds this byte order mark, and leaves the declaration.
      return head.startsWith("\u00EF\u00BB\u00BF") ? UTF_8 : Charset.forName(name);
    } catch (IllegalArgumentException unknown) {
      throw new BadFileException(
          "its declared encoding, " + name + ", is not known. Ask the bank for UTF-8");
    }
  }

  private static BadFileException notIn(String encoding) {
    return new BadFileException(
        "it has bytes that are not in its declared encoding, "
            + encoding
            + ". Download it from the bank again, and do not save it from an editor");
  }

  /** How many lines were left out at the start. */
  long blankLines() {
    return blankLines;
  }

  /** The parser holds a whole tag or comment in memory, so their size needs a limit. */
  void beginToken() {
    tokenLength = 0;
  }

  @Override
  public int read(char[] into, int offset, int length) throws IOException {
    try {
      int count = super.read(into, offset, length);
      tokenLength += count;
      if (tokenLength > LONGEST_TOKEN) {
        throw new BadFileException("a tag or comment is past the limit of 1 MiB");
      }
      return count;
    } catch (CharacterCodingException e) {
      throw notIn(charset.name());
    }
  }
}
