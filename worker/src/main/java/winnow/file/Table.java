package winnow.file;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.CsvRecord;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.BufferedReader;
import java.io.IOException;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;
import winnow.workflows.format.Json;

/**
 * A table, known by its header: the first row with a {@code user_id} cell.
 *
 * @param headerLine 0 for a file of bare IDs, which is a table of one column and no header
 * @param withFields whether the other columns become the entries' fields
 */
record Table(char separator, int headerLine, List<String> columns, boolean withFields) {
  private static final String USER_ID = "user_id";

  static Table ofBareIds() {
    return new Table(',', 0, List.of(USER_ID), false);
  }

  static Optional<Table> find(String head, boolean withFields) {
    Iterator<String> lines = head.lines().iterator();
    for (int number = 1; lines.hasNext(); number++) {
      String line = lines.next();
      if (!line.toLowerCase(Locale.ROOT).contains("user")) {
        continue;
      }
      Table widest = null;
      for (char separator : new char[] {',', ';', '\t'}) {
        List<String> columns = columns(line, separator);
        if (columns.contains(USER_ID)
            && (widest == null || columns.size() > widest.columns.size())) {
          widest = new Table(separator, number, columns, withFields);
        }
      }
      if (widest != null) {
        return Optional.of(widest);
      }
    }
    return Optional.empty();
  }

  private static List<String> columns(String line, char separator) {
    try {
      return csv(separator).ofCsvRecord(line).stream()
          .flatMap(row -> row.getFields().stream())
          .map(Cells::columnName)
          .toList();
    } catch (CsvParseException notThisSeparator) {
      return List.of();
    }
  }

  private static CsvReader.CsvReaderBuilder csv(char separator) {
    return CsvReader.builder()
        .fieldSeparator(separator)
        .trimWhitespacesAroundQuotes(true)
        .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
        .missingFieldStrategy(FieldMismatchStrategy.IGNORE);
  }

  /** Returns the columns that were not read. */
  List<String> read(BufferedReader text, Consumer<Line> action) throws IOException {
    for (String name : columns) {
      if (!name.isEmpty()
          && (withFields || name.equals(USER_ID))
          && Collections.frequency(columns, name) > 1) {
        throw BadFileException.at(
            headerLine, name, "two columns have this name. Rename or remove one");
      }
    }
    for (int line = 0; line < headerLine; line++) {
      text.readLine();
    }
    long line = headerLine;
    try {
      for (CsvRecord row : csv(separator).ofCsvRecord(text)) {
        line = headerLine + row.getStartingLineNumber();
        List<String> cells = row.getFields().stream().map(Cells::trim).toList();
        if (!cells.stream().allMatch(String::isEmpty)) {
          action.accept(new Line(line, entry(line, cells)));
        }
      }
    } catch (CsvParseException e) {
      throw new BadFileException(
          "a quote is not closed, or a cell is too long, after line " + line);
    }
    return withFields
        ? List.of()
        : columns.stream().filter(name -> !name.isEmpty() && !name.equals(USER_ID)).toList();
  }

  private JsonNode entry(long line, List<String> cells) {
    ObjectNode entry = Json.MAPPER.createObjectNode();
    for (int at = 0; at < Math.max(cells.size(), columns.size()); at++) {
      String cell = at < cells.size() ? cells.get(at) : "";
      String name = at < columns.size() ? columns.get(at) : "";
      // An unclosed quote swallows the rows after it.
      if (cell.lines()
          .skip(1)
          .anyMatch(
              inner -> inner.chars().filter(c -> c == separator).count() >= columns.size() - 1)) {
        throw BadFileException.at(
            line, cell, "this cell runs on into the next rows. Close its quote");
      }
      // An unquoted 19,90 shifts the cells after it.
      if (name.isEmpty() && !cell.isEmpty() && (at >= columns.size() || withFields)) {
        throw BadFileException.at(
            line,
            String.join(String.valueOf(separator), cells),
            headerLine == 0
                ? "a line must hold one ID, unless a header names a user_id column"
                : "the row has a cell that the header does not name. Name its column, or quote a cell that holds \""
                    + separator
                    + "\"");
      }
      if (name.equals(USER_ID) || (withFields && !name.isEmpty())) {
        Cells.value(line, name, cell).ifPresent(value -> entry.set(name, value));
      }
    }
    return entry.size() == 1 ? entry.path(USER_ID) : entry;
  }
}
