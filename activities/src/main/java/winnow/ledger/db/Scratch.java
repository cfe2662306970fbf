package winnow.ledger.db;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import winnow.ledger.Policy;

/** A temporary database on disk, for a list that may not fit in memory. Closing it deletes it. */
public final class Scratch implements AutoCloseable {
  /** Each connection is a database of its own. */
  private static final String URL =
      "jdbc:sqlite:?journal_mode=OFF&synchronous=OFF&cache_size=-16000&jdbc.get_generated_keys=false";

  private final Connection connection;
  private final Tx tx;

  public Scratch(Policy policy) {
    try {
      connection = DriverManager.getConnection(URL);
      connection.setAutoCommit(false);
    } catch (SQLException e) {
      throw diskFailure(e);
    }
    tx = new Tx(new PreparedStatements(connection, Scratch::diskFailure), policy, Instant.EPOCH);
  }

  public Tx tables() {
    return tx;
  }

  private static LedgerException diskFailure(SQLException cause) {
    return new LedgerException(
        "The list could not be written to the temporary folder. Is its disk full?", cause);
  }

  @Override
  public void close() {
    try {
      connection.close();
    } catch (SQLException e) {
      throw diskFailure(e);
    }
  }
}
