package winnow.entry;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Blanks account data in a text that goes to Temporal's history or a log, such as a provider's
 * reason. Every part to be blanked is found in the text as it came, so blanking one part cannot
 * hide another.
 */
public final class AccountData {
  private static final String BLANK = "[...]";

  /** A shorter value, such as a currency, turns up by chance and tells nothing. */
  private static final int SHORTEST_VALUE = 4;

  private static final int LEAST_DIGITS = 6;
  private static final Pattern WORD =
      Pattern.compile("[\\p{L}\\p{N}]++(?:[-./_][\\p{L}\\p{N}]++)*+");

  /** How an IBAN or a card's number is printed: in groups of four. */
  private static final Pattern GROUPS =
      Pattern.compile("\\b(?:[A-Z]{2}\\d\\d|\\d{4})(?:\\h\\d{4}\\b)++(?:\\h\\d{1,3}\\b)?");

  private final String text;

  /** Where each character that is no space stands in the text. */
  private final int[] places;

  private final String folded;
  private final BitSet names = new BitSet();
  private final BitSet blanked = new BitSet();

  private AccountData(String text) {
    this.text = text;
    this.places =
        IntStream.range(0, text.length())
            .filter(at -> !References.isSpace(text.charAt(at)))
            .toArray();
    this.folded = fold(text);
  }

  /**
   * Blanks the values of these entries' fields, whatever their case and spaces, and any other word
   * with six or more digits. The entries' IDs and references stay.
   */
  public static String blank(String text, List<Entry> entries) {
    AccountData data = new AccountData(text);
    for (Entry entry : entries) {
      data.keep(entry.userKey());
      if (entry.reference() != null) {
        data.keep(entry.reference());
      }
    }
    data.blankLongNumbers();
    for (Entry entry : entries) {
      for (Map.Entry<String, JsonNode> field : entry.asObject().properties()) {
        if (!field.getKey().equals("user_id") && !field.getKey().equals("reference")) {
          data.blankValue(field.getValue());
        }
      }
    }
    return data.result();
  }

  private void keep(String name) {
    occurrences(name)
        .filter(found -> !isInWord(found.start() - 1) && !isInWord(found.end()))
        .forEach(found -> names.set(found.start(), found.end()));
  }

  private boolean isInWord(int at) {
    return at >= 0 && at < text.length() && Character.isLetterOrDigit(text.charAt(at));
  }

  private void blankLongNumbers() {
    Stream.of(WORD, GROUPS)
        .flatMap(pattern -> pattern.matcher(text).results())
        .filter(word -> word.group().chars().filter(Character::isDigit).count() >= LEAST_DIGITS)
        .forEach(word -> blanked.set(word.start(), word.end()));
    blanked.andNot(names);
  }

  private void blankValue(JsonNode value) {
    value.forEach(this::blankValue);
    if ((value.isTextual() || value.isNumber())
        && fold(value.asText()).length() >= SHORTEST_VALUE) {
      occurrences(value.asText())
          .filter(found -> names.nextClearBit(found.start()) < found.end())
          .forEach(found -> blanked.set(found.start(), found.end()));
    }
  }

  private record Span(int start, int end) {}

  private Stream<Span> occurrences(String value) {
    String sought = fold(value);
    return sought.isEmpty()
        ? Stream.empty()
        : IntStream.iterate(
                folded.indexOf(sought), at -> at >= 0, at -> folded.indexOf(sought, at + 1))
            .mapToObj(at -> new Span(places[at], places[at + sought.length() - 1] + 1));
  }

  /** In one case and without spaces. Each other character stays one character. */
  private static String fold(String text) {
    StringBuilder folded = new StringBuilder();
    text.chars()
        .filter(c -> !References.isSpace((char) c))
        .forEach(c -> folded.append(Character.toLowerCase(Character.toUpperCase((char) c))));
    return folded.toString();
  }

  private String result() {
    StringBuilder result = new StringBuilder();
    int from = 0;
    for (int at = blanked.nextSetBit(0); at >= 0; at = blanked.nextSetBit(from)) {
      result.append(text, from, at).append(BLANK);
      from = blanked.nextClearBit(at);
    }
    return result.append(text, from, text.length()).toString();
  }
}
