package winnow.statements;

import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
    Stream<String> candidates =
        text.length() == LENGTH && Character.isDigit(text.charAt(11))
            ? Stream.of(text)
            : CANDIDATE.matcher(text).results().map(MatchResult::group);
    return candidates.flatMap(id -> DebitId.parse(id).stream()).map(DebitId::toString).toList();
  }

  private DebitIdSearch() {}
}
