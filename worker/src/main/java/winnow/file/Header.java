package winnow.file;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.text.Normalizer;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import winnow.entry.BadFileException;
import winnow.workflows.UserId;
import winnow.workflows.format.Json;

/** A table's headings, which turn a row's cells into fields. */
final class Header {
  static final String USER_ID = "user_id";
  static final String REFERENCE = "reference";
  static final String AMOUNT = "amount";
  static final String CURRENCY = "currency";

  /** A numeric currency code has three digits, so these are the end of an amount. */
  private static final Pattern PART_OF_AN_AMOUNT = Pattern.compile("\\d{1,2}|\\d+[.,]\\d+");

  private static final Set<String> FIELDS_OF_A_LINE =
      Set.of(USER_ID, REFERENCE, AMOUNT, CURRENCY, "debit_id", "status", "code", "date");

  /** What the rows are, which decides the columns that are read. */
  enum Content {
    /** Entries for the default request, which sends only user_id and reference. */
    IDS,
    ENTRIES,
    REFERENCES,
    BANK_LINES
  }

  private final long line;
  private final List<Column> columns;
  private final List<String> names;
  private final Content content;
  private final int amountIndex;
  private final int currencyIndex;

  /** {@code line} is 0 for a file of bare IDs, which has no header of its own. */
  Header(long line, List<String> headings, Content content) {
    this.line = line;
    this.columns = headings.stream().map(Column::of).toList();
    this.names = columns.stream().map(Column::name).toList();
    this.content = content;
    Set<String> seen = new HashSet<>();
    for (Column column : columns) {
      if (content == Content.IDS && column.holds() != Column.Holds.TEXT) {
        throw BadFileException.at(
            line,
            column.name(),
            "the table has amounts, but the default request sends only IDs, so the provider would"
                + " not charge these amounts. Set provider.request, or remove the column");
      }
      if (isRead(column.name()) && !seen.add(column.name())) {
        throw BadFileException.at(
            line, column.name(), "two columns have this name. Rename or remove one");
      }
    }
    this.amountIndex =
        content == Content.REFERENCES
            ? -1
            : names.contains(AMOUNT) ? names.indexOf(AMOUNT) : onlyAmountColumn();
    this.currencyIndex = names.indexOf(CURRENCY);
  }

  private int onlyAmountColumn() {
    int[] found =
        IntStream.range(0, columns.size())
            .filter(index -> columns.get(index).holds() == Column.Holds.THE_AMOUNT)
            .toArray();
    if (found.length > 1) {
      throw BadFileException.at(
          line,
          names.get(found[0]) + ", " + names.get(found[1]),
          "either of these columns could be the amount. Give the right one the heading amount");
    }
    return found.length == 0 ? -1 : found[0];
  }

  long line() {
    return line;
  }

  List<String> names() {
    return names;
  }

  /** The index of the column with the row's amount, or -1. */
  int amountIndex() {
    return amountIndex;
  }

  boolean isRead(String name) {
    return switch (content) {
      case IDS -> name.equals(USER_ID) || name.equals(REFERENCE);
      case REFERENCES -> name.equals(REFERENCE);
      case ENTRIES -> !name.isEmpty();
      case BANK_LINES -> FIELDS_OF_A_LINE.contains(name);
    };
  }

  /** Whether text in a column with no heading would be lost from a row that is read whole. */
  boolean readsAllFields() {
    return content != Content.IDS;
  }

  /** An empty cell is no field. {@code cells} has one cell for each column. */
  ObjectNode fields(long row, List<String> cells) {
    ObjectNode fields = Json.MAPPER.createObjectNode();
    for (int index = 0; index < columns.size(); index++) {
      if ((index == amountIndex || isRead(names.get(index))) && !cells.get(index).isEmpty()) {
        put(fields, row, index, cells);
      }
    }
    if (amountIndex >= 0 && fields.has(names.get(amountIndex))) {
      // "Amount (EUR)" gives amount and currency, and stays amount_eur for requests that use that.
      fields.set(AMOUNT, fields.get(names.get(amountIndex)));
      String currency = currencyOf(row, amountIndex, cells);
      if (!currency.isEmpty() && !fields.has(CURRENCY)) {
        fields.put(CURRENCY, currency);
      }
    }
    return fields;
  }

  private void put(ObjectNode fields, long row, int index, List<String> cells) {
    String name = names.get(index);
    String cell = cells.get(index);
    if (Cells.isRounded(cell)) {
      throw BadFileException.at(
          row,
          cell,
          "a spreadsheet may have rounded this %s. Format the column as text, and enter it again"
              .formatted(name));
    }
    if (name.equals(USER_ID)) {
      fields.set(name, UserId.typed(Cells.identifier(row, name, cell)).json());
    } else if (index == amountIndex && content == Content.BANK_LINES) {
      putSigned(fields, row, cell, currencyOf(row, index, cells));
    } else if (index == amountIndex
        || (columns.get(index).holds() != Column.Holds.TEXT && Amounts.isAmount(cell))) {
      fields.put(name, Amounts.read(row, cell, currencyOf(row, index, cells)));
    } else {
      String text = name.equals(REFERENCE) ? Cells.identifier(row, name, cell) : cell;
      fields.put(name, Normalizer.normalize(text, Normalizer.Form.NFC));
    }
  }

  private void putSigned(ObjectNode fields, long row, String cell, String currency) {
    SignedAmount amount = SignedAmount.of(cell);
    if (amount.contradicts(currency)) {
      throw BadFileException.at(
          row,
          cell,
          "the amount's sign is not that of the row's currency. Correct one or the other");
    }
    if (!amount.currency().isEmpty()) {
      fields.put(CURRENCY, amount.currency());
    }
    String number =
        Amounts.read(row, amount.number(), currency.isEmpty() ? amount.currency() : currency);
    fields.put(names.get(amountIndex), (amount.negative() ? "-" : "") + number);
  }

  private String currencyOf(long row, int index, List<String> cells) {
    String inHeading = columns.get(index).currency();
    String inRow = currencyIndex < 0 ? "" : cells.get(currencyIndex);
    if (PART_OF_AN_AMOUNT.matcher(inRow).matches()) {
      throw BadFileException.at(
          row, inRow, "this is no currency. If it is the end of the amount, quote the amount");
    }
    if (!inRow.isEmpty()
        && !Amounts.isCurrency(inRow)
        && Amounts.isCurrency(Cells.columnName(inRow))) {
      throw BadFileException.at(
          row, inRow, "this currency has a stray mark or unusual letters. Write it as in EUR");
    }
    if (index == amountIndex
        && !inHeading.isEmpty()
        && Amounts.isCurrency(inRow)
        && !inRow.equalsIgnoreCase(inHeading)) {
      throw BadFileException.at(
          row, inRow, "the amount's heading says " + inHeading + ". Correct one or the other");
    }
    return inHeading.isEmpty() ? inRow : inHeading;
  }
}
