package winnow.ledger.db;

import com.zaxxer.hikari.HikariDataSource;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The ledger's connections, with what each database needs to be durable and quick. */
final class ConnectionPools {
  /** How long to wait for a lock or a connection before saying that the ledger is down. */
  static final int PATIENCE_MILLIS = 10_000;

  /** The driver logs a URL that it cannot parse, password and all. Held, or the level is lost. */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  static HikariDataSource forReaders(String url, boolean sqlite) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(PATIENCE_MILLIS);
    if (sqlite) {
      setUpSqlite(pool);
    } else {
      setUpPostgresql(pool);
    }
    return pool;
  }

  /** One connection: SQLite drops a connection's cached pages whenever another has written. */
  static HikariDataSource forTheWriter(String url, boolean sqlite) {
    HikariDataSource pool = forReaders(url, sqlite);
    pool.setMaximumPoolSize(1);
    if (sqlite) {
      pool.addDataSourceProperty("cache_size", "-16000"); // In KiB.
      // A call rewrites the same pages several times, and a longer log copies them back once.
      pool.setConnectionInitSql("PRAGMA wal_autocheckpoint = 8000");
    }
    return pool;
  }

  private static void setUpSqlite(HikariDataSource pool) {
    pool.addDataSourceProperty("journal_mode", "WAL");
    pool.addDataSourceProperty("synchronous", "FULL");
    pool.addDataSourceProperty("secure_delete", "true");
    pool.addDataSourceProperty("busy_timeout", PATIENCE_MILLIS + "");
    pool.addDataSourceProperty("jdbc.get_generated_keys", "false");
  }

  private static void setUpPostgresql(HikariDataSource pool) {
    DRIVER_LOG.setLevel(Level.OFF);
    pool.setTransactionIsolation("TRANSACTION_READ_COMMITTED");
    pool.addDataSourceProperty("socketTimeout", "120");
    pool.addDataSourceProperty("reWriteBatchedInserts", "true");
    // Each query here is written to walk an index. Left to choose, the planner scans whole
    // tables on a day that it has no statistics for.
    pool.setConnectionInitSql(
        """
        SET enable_seqscan = off; SET enable_hashjoin = off; SET enable_mergejoin = off;
        SET jit = off; SET lock_timeout = %s;
        SELECT set_config('synchronous_commit', 'on', false)
        WHERE current_setting('synchronous_commit') = 'off'
        """
            .formatted(PATIENCE_MILLIS));
  }

  private ConnectionPools() {}
}
