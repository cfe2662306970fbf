package winnow.lake.table;

import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * One column of a table.
 *
 * @param value its value in a row
 * @param description goes into DDL, so it has no quote and no semicolon
 * @param indexed whether Parquet keeps a dictionary and a minimum and maximum for it. That costs
 *     time, and gains nothing for values that are large or never repeat.
 */
public record Column<T>(
    String name,
    ColumnType type,
    Function<T, @Nullable Object> value,
    String description,
    boolean indexed) {
  public Column(
      String name, ColumnType type, Function<T, @Nullable Object> value, String description) {
    this(name, type, value, description, true);
  }

  public static <T> Column<T> unindexed(
      String name, ColumnType type, Function<T, @Nullable Object> value, String description) {
    return new Column<>(name, type, value, description, false);
  }
}
