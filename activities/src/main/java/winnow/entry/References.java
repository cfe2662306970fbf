package winnow.entry;

import java.text.Normalizer;
import winnow.workflows.UserId;

/** How references are compared. */
public final class References {
  /** The reference without outer white space, in Unicode's NFC, and a UUID in lower case. */
  public static String keyOf(String reference) {
    int from = 0;
    int to = reference.length();
    while (from < to && isSpace(reference.charAt(from))) {
      from++;
    }
    while (to > from && isSpace(reference.charAt(to - 1))) {
      to--;
    }
    return UserId.keyOf(Normalizer.normalize(reference.substring(from, to), Normalizer.Form.NFC));
  }

  /** Includes the no-break spaces, which {@link String#strip} keeps. */
  static boolean isSpace(char character) {
    return Character.isWhitespace(character) || Character.isSpaceChar(character);
  }

  private References() {}
}
