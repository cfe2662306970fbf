package winnow.source;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.DecimalNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.math.BigDecimal;
import java.sql.Array;
import java.sql.Date;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.LocalDateTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import winnow.jq.Documents;
import winnow.workflows.format.Text;

/** Reads each row of a query as an entry, whose fields are the columns' names in lower case. */
final class SqlRows {
  private static final JsonNodeFactory NODES = JsonNodeFactory.instance;

  /** {@code type} is the database's own name for it, in lower case. */
  private record Column(int index, String name, String type) {}

  private final SqlSource source;
  private final ResultSet rows;
  private final List<Column> columns = new ArrayList<>();

  SqlRows(SqlSource source, ResultSet rows) throws SQLException {
    this.source = source;
    this.rows = rows;
    ResultSetMetaData described = rows.getMetaData();
    List<String> names = new ArrayList<>();
    for (int index = 1; index <= described.getColumnCount(); index++) {
      String name = described.getColumnLabel(index).toLowerCase(Locale.ROOT);
      if (names.contains(name)) {
        throw source.failure(
            "gave two columns named " + Text.line(name, 60) + ". Rename one in source.query");
      }
      names.add(name);
      columns.add(
          new Column(index, name, described.getColumnTypeName(index).toLowerCase(Locale.ROOT)));
    }
    if (!names.contains("user_id")) {
      throw source.failure(
          "gave no column user_id, only "
              + Text.line(String.join(", ", names), 200)
              + ". Name one so in source.query, with AS");
    }
  }

  /** The current row. */
  JsonNode entry() throws SQLException {
    ObjectNode entry = NODES.objectNode();
    for (Column column : columns) {
      entry.set(column.name(), value(rows, column));
    }
    return entry;
  }

  private JsonNode value(ResultSet row, Column column) throws SQLException {
    int index = column.index();
    if (column.type().equals("money")) {
      throw unreadable(
          column, "has the type money, whose digits depend on a locale. Cast it to numeric");
    }
    Object value = row.getObject(index);
    if (value == null) {
      return NODES.nullNode();
    } else if (column.type().equals("json") || column.type().equals("jsonb")) {
      return json(row.getString(index), column);
    } else if (value instanceof String text) {
      // CHAR(n) is padded with spaces that are no part of the value.
      boolean padded = column.type().equals("bpchar") || column.type().equals("char");
      return NODES.textNode(padded ? text.stripTrailing() : text);
    } else if (value instanceof Number number) {
      return number(number);
    } else if (value instanceof Boolean flag) {
      return NODES.booleanNode(flag);
    } else if (value instanceof Date day) {
      return NODES.textNode(day.toLocalDate().toString());
    } else if (value instanceof Timestamp time) {
      return NODES.textNode(
          column.type().equals("timestamptz")
              ? time.toInstant().toString()
              : DateTimeFormatter.ISO_LOCAL_DATE_TIME.format(
                  row.getObject(index, LocalDateTime.class)));
    } else if (value instanceof Array array) {
      return list(array, column);
    } else if (value instanceof byte[]) {
      throw unreadable(column, "holds bytes. Turn it into text");
    }
    return NODES.textNode(row.getString(index));
  }

  /** A floating-point number has the digits that it is printed with. */
  private static JsonNode number(Number number) {
    if (number instanceof Integer || number instanceof Long) {
      return NODES.numberNode(number.longValue());
    }
    if (!(number instanceof BigDecimal) && !Double.isFinite(number.doubleValue())) {
      return NODES.textNode(number.toString());
    }
    BigDecimal exact =
        number instanceof BigDecimal given ? given : new BigDecimal(number.toString());
    return exact.scale() <= 0 ? NODES.numberNode(exact.toBigInteger()) : DecimalNode.valueOf(exact);
  }

  private JsonNode json(String text, Column column) {
    try {
      return Documents.ONE_VALUE.readValue(text);
    } catch (IOException e) {
      throw unreadable(
          column,
          "has a value that " + Documents.problem(e) + ". Correct it, or leave that row out");
    }
  }

  private JsonNode list(Array array, Column column) throws SQLException {
    ArrayNode list = NODES.arrayNode();
    // JDBC gives an array as rows of an index and an item.
    try (ResultSet items = array.getResultSet()) {
      Column item =
          new Column(
              2, column.name(), items.getMetaData().getColumnTypeName(2).toLowerCase(Locale.ROOT));
      while (items.next()) {
        list.add(value(items, item));
      }
    }
    return list;
  }

  private SourceException unreadable(Column column, String problem) {
    return source.failure(
        "gave a column " + Text.line(column.name(), 60) + " that " + problem + " in source.query");
  }
}
