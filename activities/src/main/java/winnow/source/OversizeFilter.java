package winnow.source;

import java.io.IOException;
import java.util.BitSet;
import okio.Buffer;
import okio.BufferedSource;
import okio.ForwardingSource;
import winnow.entry.EntryRules;

/**
 * Passes JSON on, but shortens each value that is past the parser's limits. The parser cannot go on
 * after such a value, so one bad entry would otherwise stop the whole list. What is left of the
 * value is still longer than an entry may be, so the entry that holds it is invalid.
 */
final class OversizeFilter extends ForwardingSource {
  // These are within the limits of Documents.STRICT.
  private static final int MOST_DEPTH = 200;
  private static final int MOST_STRING_BYTES = (8 << 20) - 16;
  private static final int MOST_NAME_BYTES = 32 << 10;
  private static final int MOST_NUMBER_BYTES = 1000;

  private static final String REPLACEMENT =
      "\"too long or too deeply nested" + ".".repeat(EntryRules.MOST_BYTES) + "\"";

  private final BufferedSource source;
  private final byte[] chunk = new byte[8192];
  private final Buffer out = new Buffer();
  private final Buffer number = new Buffer();

  /** For each open level, whether it is an object. */
  private final BitSet objects = new BitSet();

  private long depth;
  private boolean nameIsNext;
  private boolean inString;
  private long stringBytesLeft;
  private boolean stringIsCut;
  private boolean afterBackslash;
  private int hexDigitsLeft;

  OversizeFilter(BufferedSource source) {
    super(source);
    this.source = source;
  }

  @Override
  public long read(Buffer into, long most) throws IOException {
    while (out.exhausted()) {
      int length = source.read(chunk);
      if (length < 0) {
        endNumber();
        break;
      }
      for (int at = 0; at < length; at++) {
        at = passPlainText(at, length - 1);
        if (inString) {
          inString(chunk[at]);
        } else {
          outsideString(chunk[at]);
        }
      }
    }
    return out.read(into, most);
  }

  /**
   * Copies a string's bytes up to its next quote, backslash or limit, all at once. Returns the
   * index of the first byte that it did not copy.
   */
  private int passPlainText(int from, int until) {
    if (!inString || afterBackslash || hexDigitsLeft > 0 || depth > MOST_DEPTH) {
      return from;
    }
    long end = Math.min(until, from + stringBytesLeft);
    int at = from;
    while (at < end && chunk[at] != '"' && chunk[at] != '\\') {
      at++;
    }
    out.write(chunk, from, at - from);
    stringBytesLeft -= at - from;
    return at;
  }

  private void inString(byte next) {
    boolean startsCharacter = !afterBackslash && hexDigitsLeft == 0 && (next & 0xC0) != 0x80;
    stringIsCut |= --stringBytesLeft < 0 && startsCharacter;
    inString = afterBackslash || next != '"';
    hexDigitsLeft = afterBackslash && next == 'u' ? 4 : Math.max(0, hexDigitsLeft - 1);
    afterBackslash = !afterBackslash && next == '\\';
    if (!stringIsCut || !inString) {
      pass(next);
    }
  }

  private void outsideString(byte next) {
    if ((next >= '0' && next <= '9')
        || next == '-'
        || (number.size() > 0 && ".eE+".indexOf(next) >= 0)) {
      if (number.size() <= MOST_NUMBER_BYTES) {
        number.writeByte(next);
      }
      return;
    }
    endNumber();
    if (next == '[' || next == '{') {
      open(next == '{');
    }
    pass(next);
    if (next == ']' || next == '}') {
      depth--;
    } else if (next == ',') {
      nameIsNext = depth > 0 && depth <= MOST_DEPTH && objects.get((int) depth);
    } else if (next == '"') {
      inString = true;
      stringIsCut = false;
      stringBytesLeft = nameIsNext ? MOST_NAME_BYTES : MOST_STRING_BYTES;
      nameIsNext = false;
    }
  }

  private void open(boolean isObject) {
    nameIsNext = isObject;
    if (++depth == MOST_DEPTH + 1) {
      out.writeUtf8(REPLACEMENT);
    } else if (depth > 0 && depth <= MOST_DEPTH) {
      objects.set((int) depth, isObject);
    }
  }

  private void endNumber() {
    if (depth <= MOST_DEPTH && number.size() > MOST_NUMBER_BYTES) {
      out.writeUtf8(REPLACEMENT);
    } else if (depth <= MOST_DEPTH) {
      out.write(number, number.size());
    }
    number.clear();
  }

  private void pass(byte next) {
    if (depth <= MOST_DEPTH) {
      out.writeByte(next);
    }
  }
}
