package winnow.file;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/**
 * One column of a table, and what its heading says about money.
 *
 * @param name the field that it becomes, or empty if it has no heading
 * @param currency the code in a heading such as "Amount (EUR)", or empty
 */
record Column(String name, Holds holds, String currency) {
  enum Holds {
    TEXT,
    /** What the row is for: "Amount", "Amount due (EUR)" or "Total". */
    THE_AMOUNT,
    /** Money that may be something else, such as "Tax amount". */
    SOME_AMOUNT
  }

  private static final Set<String> AMOUNT_WORDS =
      Set.of("amount", "amt", "betrag", "montant", "importe", "importo", "bedrag");
  private static final Set<String> SUM_WORDS = Set.of("total", "sum");

  /** Words beside which an amount is still the one to collect. */
  private static final Set<String> NEUTRAL_WORDS =
      Set.of("in", "due", "owed", "payable", "to", "collect", "charge", "debit", "payment");

  static Column of(String heading) {
    // "amountDue" has two words, though its field is amountdue.
    List<String> words =
        List.of(Cells.columnName(heading.replaceAll("(\\p{Ll})(\\p{Lu})", "$1 $2")).split("_"));
    List<String> codes = words.stream().filter(Amounts::isCurrency).toList();
    List<String> rest =
        words.stream().filter(w -> !codes.contains(w) && !NEUTRAL_WORDS.contains(w)).toList();
    String name = Cells.columnName(heading);
    String currency = codes.size() == 1 ? codes.get(0).toUpperCase(Locale.ROOT) : "";
    if (name.equals("amount")
        || (!rest.isEmpty()
            && rest.stream().allMatch(w -> AMOUNT_WORDS.contains(w) || SUM_WORDS.contains(w)))) {
      return new Column(name, Holds.THE_AMOUNT, currency);
    }
    return rest.stream().anyMatch(AMOUNT_WORDS::contains)
        ? new Column(name, Holds.SOME_AMOUNT, currency)
        : new Column(name, Holds.TEXT, "");
  }
}
