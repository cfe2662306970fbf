package winnow.file;

import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.base.Suppliers;
import com.google.common.io.ByteSource;
import java.io.IOException;
import java.time.ZoneId;
import java.util.EnumSet;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import winnow.entry.BadFileException;
import winnow.statements.JsonLines;
import winnow.statements.LineDates;
import winnow.statements.Statement;
import winnow.statements.StatementLine;
import winnow.workflows.UserId;

/** A bank's lines in Winnow's own form: a JSON list, or a table as a spreadsheet saves it. */
final class LineFile implements Statement {
  private static final String STATUS = "status";

  private final ByteSource file;
  private final ZoneId zone;
  private final Supplier<Optional<LineDates.Order>> dateOrder =
      Suppliers.memoize(this::dateOrder)::get;

  LineFile(ByteSource file, ZoneId zone) {
    this.file = file;
    this.zone = zone;
  }

  @Override
  public void read(Consumer<StatementLine> lines) {
    forEach(line -> lines.accept(JsonLines.read(line.number(), line.entry(), zone, dateOrder)));
  }

  /** One date such as 31/01/2027 settles the order for all, unless another contradicts it. */
  private Optional<LineDates.Order> dateOrder() {
    Set<LineDates.Order> shown = EnumSet.noneOf(LineDates.Order.class);
    forEach(line -> LineDates.orderOf(line.entry().path("date").asText()).ifPresent(shown::add));
    return shown.size() == 1 ? shown.stream().findAny() : Optional.empty();
  }

  private void forEach(Consumer<Line> action) {
    TextFile.read(file, STATUS, text -> read(text, action));
  }

  private static void read(TextFile text, Consumer<Line> action) throws IOException {
    if (text.isJson()) {
      text.readJsonRecords(action);
      return;
    }
    Table.Layout layout = text.layout().orElseThrow(LineFile::unknownKind);
    Predicate<String> isId = cell -> UserId.isUuid(cell) || cell.matches("\\d+");
    text.readRows(
        new Table(layout, Header.Content.BANK_LINES, isId),
        row -> action.accept(new Line(row.line(), withoutSign(row))));
  }

  /** Banks write a return as money that went out. */
  private static ObjectNode withoutSign(Table.Row row) {
    String amount = row.fields().path(Header.AMOUNT).asText();
    if (!amount.startsWith("-")) {
      return row.fields();
    }
    if (row.fields().path(STATUS).asText().equalsIgnoreCase("settled")) {
      throw BadFileException.at(
          row.line(),
          amount,
          "only a return's amount may be negative. Correct the status or the sign");
    }
    return row.fields().put(Header.AMOUNT, amount.substring(1));
  }

  private static BadFileException unknownKind() {
    return new BadFileException(
        "it is no camt, pain.002 or Nacha file, and neither a JSON list nor a table with a column named "
            + STATUS);
  }
}
