package winnow.statements;

import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import winnow.entry.DebitId;

/** Finds debit IDs in free text, such as {@code /EREF/W3K9F0Q2ZT8000X/} or {@code EREF+W…SVWZ+}. */
final class DebitIdSearch {
  private static final int LENGTH = 15;

  /** No batch is so large that a slot starts with a letter, so no plain word can pass for an ID. */
  private static final Pattern CANDIDATE =
      Pattern.compile(
          "(?:(?<![A-Z0-9])|(?<=EREF))W[A-Z0-9]{10}\\d[A-Z0-9]{3}(?:(?![A-Z0-9])|(?=[A-Z]{4}\\+))",
          Pattern.CASE_INSENSITIVE);

  static List<String> in(String text) {
    if (text.length() < LENGTH || (text.indexOf('W') < 0 && text.indexOf('w') < 0)) {
      return List.of();
    }
    if (text.length() == LENGTH) {
      return Character.isDigit(text.charAt(11)) && DebitId.parse(text).isPresent()
          ? List.of(text.toUpperCase(Locale.ROOT))
          : List.of();
    }
    return CANDIDATE
        .matcher(text)
        .results()
        .map(MatchResult::group)
        .flatMap(candidate -> in(candidate).stream())
        .toList();
  }

  private DebitIdSearch() {}
}
