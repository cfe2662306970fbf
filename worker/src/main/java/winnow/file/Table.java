package winnow.file;

import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import winnow.entry.BadFileException;

/** Splits a table into rows and cells, and refuses one in which a row could be lost or shifted. */
final class Table {
  /** A heading may hold line breaks, up to this many in the whole header. */
  private static final int MOST_HEADER_BREAKS = 20;

  private static final Pattern ANY_SEPARATOR = Pattern.compile("[,;\t]");

  /** Two cells that are one amount if their comma is part of it: 1,250.00 or 19,90. */
  private static final Pattern SPLIT_AMOUNT = Pattern.compile("\\d+,(\\d{2}|\\d{3}(\\.\\d+)?)");

  /**
   * @param cells one for each column, without space or wrappers
   */
  record Row(long line, List<String> cells, ObjectNode fields) {}

  /** Where the header is: from line {@code first} to line {@code last}. */
  record Layout(char separator, int first, int last, List<String> headings) {
    static final Layout BARE_IDS = new Layout(',', 0, 0, List.of(Header.USER_ID));
  }

  private final Layout layout;
  private final String separator;
  private final Header header;
  private final Predicate<String> isId;
  private final int userIndex;
  private boolean hasShortRow;
  private Optional<BadFileException> splitAmount = Optional.empty();

  Table(Layout layout, Header.Content content, Predicate<String> isId) {
    this.layout = layout;
    this.separator = String.valueOf(layout.separator());
    this.header = new Header(layout.first(), layout.headings(), content);
    this.isId = isId;
    this.userIndex = header.names().indexOf(Header.USER_ID);
  }

  /** The header is the first row in {@code head} with a cell that names {@code keyColumn}. */
  static Optional<Layout> find(String head, String keyColumn) {
    String firstWord = keyColumn.replaceFirst("_.*", "");
    List<String> lines = head.lines().toList();
    for (int first = 0; first < lines.size(); first++) {
      String row = lines.get(first);
      int last = first;
      while (hasOpenQuote(row) && last + 1 < lines.size() && last - first < MOST_HEADER_BREAKS) {
        row += "\n" + lines.get(++last);
      }
      if (row.toLowerCase(Locale.ROOT).contains(firstWord)) {
        Layout widest = Layout.BARE_IDS;
        for (char separator : new char[] {',', ';', '\t'}) {
          List<String> headings = headings(row, separator);
          if (headings.stream().map(Cells::columnName).anyMatch(keyColumn::equals)
              && (widest.first() == 0 || headings.size() > widest.headings().size())) {
            widest = new Layout(separator, first + 1, last + 1, headings);
          }
        }
        if (widest.first() > 0) {
          return Optional.of(widest);
        }
      }
    }
    return Optional.empty();
  }

  private static boolean hasOpenQuote(String row) {
    return row.chars().filter(c -> c == '"').count() % 2 == 1;
  }

  private static List<String> headings(String row, char separator) {
    try {
      List<CsvRecord> records = csv(separator).ofCsvRecord(row).stream().toList();
      return records.size() == 1 ? records.get(0).getFields() : List.of();
    } catch (CsvParseException notThisSeparator) {
      return List.of();
    }
  }

  /** Rows of another width are let through, since an empty one is harmless at any width. */
  private static CsvReader.CsvReaderBuilder csv(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .maxBufferSize(2 * RecordReader.LONGEST)
        .allowUnclosedQuote(false)
        .trimWhitespacesAroundQuotes(true)
        .skipEmptyLines(false)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  Header header() {
    return header;
  }

  void read(RecordReader text, Consumer<Row> action) throws IOException {
    for (int line = 1; line <= layout.last(); line++) {
      String above = text.readLine();
      text.beginRecord();
      if (line < layout.first()) {
        refuseIdsAboveHeader(line, above);
      }
    }
    long line = layout.last();
    long next = line + 1;
    boolean lastIsShort = false;
    try {
      for (CsvRecord record : csv(layout.separator()).ofCsvRecord(text)) {
        text.beginRecord();
        line = layout.last() + record.getStartingLineNumber();
        List<String> cells = new ArrayList<>(record.getFieldCount());
        record.getFields().forEach(cell -> cells.add(Cells.text(cell)));
        long breaks = lineBreaks(record);
        next = line + breaks + 1;
        lastIsShort = false;
        if (!cells.stream().allMatch(String::isEmpty)) {
          lastIsShort = cells.size() < header.names().size();
          if (breaks > 0) {
            refuseSwallowedRows(line, String.join(separator, record.getFields()));
          }
          action.accept(row(line, cells));
        }
      }
    } catch (CsvParseException e) {
      if (e.getCause() instanceof IOException unreadable) {
        throw new UncheckedIOException(unreadable);
      }
      if (e.getCause() instanceof BadFileException tooLong) {
        throw new BadFileException("line " + next + ": " + tooLong.getMessage());
      }
      throw new BadFileException(
          "line %d has a quote that is not closed, or text after a closing quote. Correct the quotes, and check that the file was not cut off"
              .formatted(next));
    }
    if (lastIsShort && !text.endsWithLineBreak()) {
      throw new BadFileException(
          "line %d stops before its last cell, so the file may have been cut off. Complete the row"
              .formatted(line));
    }
  }

  private static long lineBreaks(CsvRecord record) {
    long breaks = 0;
    for (String cell : record.getFields()) {
      if (cell.indexOf('\n') >= 0 || cell.indexOf('\r') >= 0) {
        breaks += (cell + ".").lines().count() - 1;
      }
    }
    return breaks;
  }

  private void refuseIdsAboveHeader(int line, String text) {
    if (!text.startsWith("sep=") && looseCells(text, ANY_SEPARATOR).anyMatch(this::isIdLike)) {
      throw BadFileException.at(
          line,
          text,
          "this line holds what may be an ID, but is above the header on line %d, so it would be left out. Move it below the header, or remove it"
              .formatted(layout.first()));
    }
  }

  /** Two stray quotes make one cell of all the rows between them. An address is not like that. */
  private void refuseSwallowedRows(long line, String text) {
    if (text.lines().filter(this::isRowLike).limit(2).count() == 2) {
      throw BadFileException.at(
          line, text, "a cell of this row runs on into the next rows. Correct its quotes");
    }
  }

  private boolean isRowLike(String text) {
    List<String> cells = looseCells(text, Pattern.compile(separator)).toList();
    int amountIndex = header.amountIndex();
    return cells.size() > Math.max(userIndex, amountIndex)
        && (userIndex < 0 || isIdLike(cells.get(userIndex)))
        && (amountIndex < 0
            ? cells.size() >= header.names().size()
            : Amounts.isAmount(cells.get(amountIndex)));
  }

  /** Splits text whose quotes cannot be trusted. */
  private static Stream<String> looseCells(String text, Pattern separator) {
    return Stream.of(separator.split(text, -1))
        .map(cell -> Cells.text(cell.replace("=\"", "").replace("\"", "")));
  }

  private boolean isIdLike(String cell) {
    return !cell.isEmpty() && (isId.test(cell) || Cells.isRounded(cell));
  }

  private Row row(long line, List<String> given) {
    refuseUnnamedCells(line, given);
    hasShortRow |= given.size() < header.names().size();
    List<String> cells = new ArrayList<>(given);
    while (cells.size() < header.names().size()) {
      cells.add("");
    }
    refuseSplitAmount(line, cells);
    if (userIndex >= 0
        && layout.first() > 0
        && cells.get(userIndex).equalsIgnoreCase(layout.headings().get(userIndex).strip())) {
      throw BadFileException.at(line, cells.get(userIndex), "the header is repeated. Remove it");
    }
    return new Row(line, cells, header.fields(line, cells));
  }

  /** An unquoted 19,90 shifts the cells after it, even when the last of them is empty. */
  private void refuseUnnamedCells(long line, List<String> cells) {
    List<String> names = header.names();
    boolean bare = layout.first() == 0;
    for (int index = 0; index < cells.size(); index++) {
      boolean filled = !cells.get(index).isEmpty();
      if (index >= names.size()
          ? filled || !bare
          : filled && names.get(index).isEmpty() && header.readsAllFields()) {
        throw BadFileException.at(
            line,
            String.join(separator, cells),
            bare
                ? "a line must hold one ID, unless a header names a " + names.get(0) + " column"
                : "the row has a cell that the header does not name. Name its column, or quote a cell that holds \"%s\""
                    .formatted(separator));
      }
    }
  }

  /** Where rows leave off their last cells, a shifted row can be just as wide as the header. */
  private void refuseSplitAmount(long line, List<String> cells) {
    int index = header.amountIndex();
    if (splitAmount.isEmpty() && index >= 0 && index + 1 < cells.size()) {
      String both = cells.get(index) + separator + cells.get(index + 1);
      if (SPLIT_AMOUNT.matcher(both).matches()) {
        splitAmount =
            Optional.of(
                BadFileException.at(
                    line,
                    both,
                    "this may be one amount or two cells, since the rows differ in width. Quote the amount, or give every row all its cells"));
      }
    }
    if (hasShortRow && splitAmount.isPresent()) {
      throw splitAmount.get();
    }
  }
}
