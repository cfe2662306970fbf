package winnow.file;

import java.math.BigDecimal;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.entry.BadFileException;

/**
 * Refuses a row of totals, which would charge the whole list's sum to the user whose ID is the
 * count. No one sign proves it, since a customer may be called Total and 10 + 20 may be followed by
 * 30, so it takes two.
 */
final class TotalsCheck {
  static final Pattern LABEL =
      Pattern.compile(
          "(?i)((grand|sub|batch|control)[ -]?)?(totals?|totale|totaal|sum|summe|gesamt|count|trailer)"
              + "( (amount|due|rows|records|entries|users|\\(?[a-z]{3}\\)?))? ?:?");

  private long rows;
  private BigDecimal sum = BigDecimal.ZERO;
  private final Map<String, BigDecimal> sumByCurrency = new HashMap<>();
  private final BitSet everEmpty = new BitSet();
  private long labelledRows;
  private Table.@Nullable Row labelledFirst;
  private Table.@Nullable Row labelledLast;

  /** The last row, if it has the sum and lacks a cell that every other row has. */
  private Table.@Nullable Row sparseLast;

  void add(Table.Row row) {
    String currency = row.fields().path(Header.CURRENCY).asText();
    BigDecimal amount = new BigDecimal(row.fields().path(Header.AMOUNT).asText("0"));
    boolean hasSum =
        rows >= 2
            && amount.signum() > 0
            && (amount.compareTo(sum) == 0
                || amount.compareTo(sumByCurrency.getOrDefault(currency, BigDecimal.ZERO)) == 0);
    boolean hasCount = rows >= 2 && row.fields().path(Header.USER_ID).asLong(-1) == rows;
    boolean hasLabel = row.cells().stream().anyMatch(cell -> LABEL.matcher(cell).matches());
    if ((hasSum && hasCount) || (hasLabel && labelledRows == 0 && (hasSum || hasCount))) {
      throw refusal(row);
    }
    boolean sparse = false;
    for (int index = 0; index < row.cells().size(); index++) {
      if (row.cells().get(index).isEmpty()) {
        sparse |= !everEmpty.get(index);
        everEmpty.set(index);
      }
    }
    sparseLast = hasSum && sparse ? row : null;
    labelledLast = hasLabel ? row : null;
    labelledFirst = rows == 0 ? labelledLast : labelledFirst;
    labelledRows += hasLabel ? 1 : 0;
    rows++;
    sum = sum.add(amount);
    if (Amounts.isCurrency(currency) || currency.isEmpty()) {
      sumByCurrency.merge(currency, amount, BigDecimal::add);
    }
  }

  /** At either end of the table, a label that no other row has is enough: totals may be stale. */
  void end() {
    Table.Row labelled = labelledLast == null ? labelledFirst : labelledLast;
    if (labelled != null && labelledRows == 1 && rows > 1) {
      throw refusal(labelled);
    }
    if (sparseLast != null) {
      throw refusal(sparseLast);
    }
  }

  private static BadFileException refusal(Table.Row row) {
    return BadFileException.at(
        row.line(),
        String.join(", ", row.cells()),
        "this looks like a row of totals. Remove it. If it is a real entry, move it to another place in the table");
  }
}
