package winnow.ledger.db;

import com.zaxxer.hikari.HikariDataSource;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.sqlite.SQLiteConfig;
import org.sqlite.SQLiteOpenMode;

/** The ledger's connections, with what each database needs to be durable and quick. */
final class ConnectionPools {
  /** How long to wait for a lock or a connection before saying that the ledger is down. */
  static final int WAIT_MILLIS = 10_000;

  /** A connection that is silent for this long is dead. All sending waits for the writer. */
  private static final int WRITER_SILENCE_SECONDS = 15;

  private static final int READER_SILENCE_SECONDS = 30;

  /**
   * The driver logs a URL that it cannot parse, password and all. Its logging is turned off, which
   * lasts only while this reference is held.
   */
  private static final Logger DRIVER_LOG = Logger.getLogger("org.postgresql");

  /**
   * What each PostgreSQL transaction sets for itself. Nothing is set for the session, because
   * behind a pooler such as PgBouncer the next transaction may be in another one.
   *
   * <p>Each query here is written to walk an index. Left to choose, the planner scans whole tables
   * on a day that it has no statistics for.
   */
  private static final String SETTINGS =
      """
      SET LOCAL enable_seqscan = off; SET LOCAL enable_hashjoin = off;
      SET LOCAL enable_mergejoin = off; SET LOCAL jit = off; SET LOCAL lock_timeout = %s
      """
          .formatted(WAIT_MILLIS);

  static final String BEGIN_READ = "SET TRANSACTION ISOLATION LEVEL READ COMMITTED; " + SETTINGS;

  static final String BEGIN_SNAPSHOT =
      "SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY; " + SETTINGS;

  /**
   * A writer that freezes, or whose connection dies, loses the lock that everybody needs. A commit
   * always waits for the disk, and a stricter setting of the server's is kept.
   */
  static final String BEGIN_WRITE =
      BEGIN_READ
          + """
          ; SET LOCAL idle_in_transaction_session_timeout = '%ss';
          SELECT set_config('synchronous_commit', 'on', true)
          WHERE current_setting('synchronous_commit') = 'off'
          """
              .formatted(WRITER_SILENCE_SECONDS);

  static HikariDataSource forReaders(String url, boolean sqlite) {
    return pool(url, sqlite, READER_SILENCE_SECONDS);
  }

  /** One connection: SQLite drops a connection's cached pages whenever another has written. */
  static HikariDataSource forTheWriter(String url, boolean sqlite) {
    HikariDataSource pool = pool(url, sqlite, WRITER_SILENCE_SECONDS);
    pool.setMaximumPoolSize(1);
    if (sqlite) {
      pool.addDataSourceProperty("cache_size", "-16000"); // In KiB.
      // A call rewrites the same pages several times, and a longer log copies them back once.
      pool.addDataSourceProperty("wal_autocheckpoint", "8000");
      // A statement that changes a batch's rows would otherwise copy their pages to a temporary
      // file first.
      pool.addDataSourceProperty("temp_store", "MEMORY");
    }
    return pool;
  }

  /** With no limit on a statement, since one may rewrite a whole table. It connects when used. */
  static HikariDataSource forMigrations(String url, boolean sqlite) {
    return pool(url, sqlite, 0);
  }

  private static HikariDataSource pool(String url, boolean sqlite, int silenceSeconds) {
    HikariDataSource pool = new HikariDataSource();
    pool.setJdbcUrl(url);
    pool.setMinimumIdle(1);
    pool.setConnectionTimeout(WAIT_MILLIS);
    if (sqlite) {
      setUpSqlite(pool);
    } else {
      setUpPostgresql(pool, silenceSeconds);
    }
    return pool;
  }

  private static void setUpSqlite(HikariDataSource pool) {
    pool.addDataSourceProperty("journal_mode", "WAL");
    pool.addDataSourceProperty("synchronous", "FULL");
    // On macOS a plain fsync leaves the data in the drive's cache. Other systems ignore this.
    // The driver's own property for it is misspelled, and does nothing.
    pool.setConnectionInitSql("PRAGMA fullfsync = ON");
    pool.addDataSourceProperty("secure_delete", "true");
    pool.addDataSourceProperty("busy_timeout", WAIT_MILLIS + "");
    pool.addDataSourceProperty("jdbc.get_generated_keys", "false");
    // The driver already lets one thread at a time use a connection, so SQLite need not lock it
    // too.
    SQLiteConfig config = new SQLiteConfig();
    config.setOpenMode(SQLiteOpenMode.NOMUTEX);
    pool.addDataSourceProperty("open_mode", config.getOpenModeFlags() + "");
  }

  /** An option in the ledger's URL takes the place of the one here. */
  private static void setUpPostgresql(HikariDataSource pool, int silenceSeconds) {
    DRIVER_LOG.setLevel(Level.OFF);
    pool.setValidationTimeout(3000);
    pool.addDataSourceProperty("loginTimeout", WAIT_MILLIS / 1000 + "");
    pool.addDataSourceProperty("socketTimeout", silenceSeconds + "");
    pool.addDataSourceProperty("tcpKeepAlive", "true");
    // A statement that is prepared on the server belongs to a session too.
    pool.addDataSourceProperty("prepareThreshold", "0");
    pool.addDataSourceProperty("reWriteBatchedInserts", "true");
  }

  private ConnectionPools() {}
}
