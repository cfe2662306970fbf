package winnow.ledger.query;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import winnow.workflows.UserId;

/**
 * Redacts user IDs from free text, such as a note or a provider's reason. People's names are not
 * detected.
 */
public final class IdRedactor {
  private static final Pattern UUIDS =
      Pattern.compile("\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
  private static final Pattern WORDS =
      Pattern.compile("[\\p{L}\\p{N}](?:[\\p{L}\\p{N}_.@+-]*[\\p{L}\\p{N}])?");

  /** The text without each word whose key passes the test. */
  public static String blank(String text, Predicate<String> isUser) {
    String blanked = text;
    for (Pattern pattern : List.of(UUIDS, WORDS)) {
      blanked =
          pattern
              .matcher(blanked)
              .replaceAll(word -> isUser.test(UserId.keyOf(word.group())) ? "[...]" : "$0");
    }
    return blanked;
  }

  private IdRedactor() {}
}
