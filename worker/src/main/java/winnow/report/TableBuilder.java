package winnow.report;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import winnow.report.Report.Cell;
import winnow.report.Report.Column;
import winnow.report.Report.Style;

/** Makes a table with a row for each item. It leaves out a column in which no row has anything. */
final class TableBuilder<T> {
  private final List<T> items;
  private final List<Column> columns = new ArrayList<>();
  private final List<Function<T, Cell>> cells = new ArrayList<>();

  TableBuilder(List<T> items) {
    this.items = items;
  }

  TableBuilder<T> column(String heading, String prefix, Style style, Function<T, Cell> cell) {
    if (items.stream().anyMatch(item -> !cell.apply(item).text().isEmpty())) {
      columns.add(new Column(heading, prefix, style));
      cells.add(cell);
    }
    return this;
  }

  Report.Table build() {
    return new Report.Table(
        columns,
        items.stream().map(item -> cells.stream().map(cell -> cell.apply(item)).toList()).toList());
  }
}
