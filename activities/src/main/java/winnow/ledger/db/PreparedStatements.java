package winnow.ledger.db;

import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Function;

/**
 * A connection's prepared statements. SQLite's driver keeps none, and planning a call's thirty
 * statements anew takes longer than running them.
 */
public final class PreparedStatements {
  /** A failed statement. Only its cause may quote the statement's data. */
  public static final class FailedException extends RuntimeException {
    FailedException(SQLException cause) {
      super("A statement failed.", cause);
    }
  }

  @FunctionalInterface
  interface Use<T> {
    T with(PreparedStatement statement) throws SQLException;
  }

  private final Connection connection;
  private final Map<String, PreparedStatement> idle = new HashMap<>();

  private final Function<SQLException, RuntimeException> failure;

  PreparedStatements(Connection connection) {
    this(connection, FailedException::new);
  }

  PreparedStatements(Connection connection, Function<SQLException, RuntimeException> failure) {
    this.connection = connection;
    this.failure = failure;
  }

  /** A statement is out of the map while in use, so a query may run again inside its own loop. */
  <T> T use(String sql, Use<T> use) {
    try {
      PreparedStatement kept = idle.remove(sql);
      PreparedStatement statement = kept != null ? kept : connection.prepareStatement(sql);
      boolean keep = false;
      try {
        T result = use.with(statement);
        keep = idle.putIfAbsent(sql, statement) == null;
        return result;
      } finally {
        if (!keep) {
          statement.close();
        }
      }
    } catch (SQLException e) {
      throw failure.apply(e);
    }
  }

  boolean isClosed() {
    try {
      return connection.isClosed();
    } catch (SQLException e) {
      return true;
    }
  }
}
