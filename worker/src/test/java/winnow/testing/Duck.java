package winnow.testing;

import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;

/** Reads Parquet with DuckDB, which shares no code with the writer. */
public final class Duck {
  /**
   * Each row's columns, joined by spaces. In the query, {@code $table} is the table in this folder.
   */
  public static List<String> rows(Path table, String sql) {
    String files =
        "read_parquet('"
            + table
            + "/dt=*/*.parquet', hive_partitioning = true, union_by_name = true)";
    List<String> found = new ArrayList<>();
    try (Connection duck = DriverManager.getConnection("jdbc:duckdb:");
        Statement statement = duck.createStatement();
        ResultSet rows = statement.executeQuery(sql.replace("$table", files))) {
      while (rows.next()) {
        List<String> cells = new ArrayList<>();
        for (int column = 1; column <= rows.getMetaData().getColumnCount(); column++) {
          cells.add(rows.getString(column));
        }
        found.add(String.join(" ", cells));
      }
    } catch (SQLException e) {
      throw new IllegalStateException(e);
    }
    return found;
  }

  private Duck() {}
}
