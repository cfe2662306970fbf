package winnow.ledger.db;

import java.io.File;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.sql.SQLException;
import java.util.Map;
import java.util.function.Consumer;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes a ledger's tables, or brings them up to date. */
final class Schema {
  private static final Logger LOG = LoggerFactory.getLogger(Schema.class);

  /**
   * The newest migration. Ledger format 1 is migration 1, format 2 is migrations 2 and 3, and
   * format 3 is 4 and 5.
   */
  private static final int VERSION = 5;

  /**
   * Without {@code lastStep} it only makes a new ledger, and refuses that of an earlier release.
   */
  static void bringUpToDate(
      Ledger ledger, DataSource connections, @Nullable Consumer<Tx> lastStep) {
    if (!ledger.isSqlite()) {
      upgrade(ledger, connections, lastStep);
    } else if (new File(ledger.name()).length() == 0 || ledger.read(Schema::version) != VERSION) {
      upgradeAlone(ledger, connections, lastStep);
    }
  }

  /** Flyway takes no lock on SQLite, and a worker and a command often start side by side. */
  private static synchronized void upgradeAlone(
      Ledger ledger, DataSource connections, @Nullable Consumer<Tx> lastStep) {
    Path lock = Path.of(ledger.name() + "-lock");
    try (FileChannel channel =
        FileChannel.open(lock, StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      var unused = channel.lock();
      SqliteFile.createPrivate(Path.of(ledger.name()));
      upgrade(ledger, connections, lastStep);
      Files.deleteIfExists(lock); // The next process finds the ledger up to date.
    } catch (IOException e) {
      throw new LedgerException(
          "The ledger "
              + ledger.name()
              + " cannot be used: its folder does not exist, or cannot be written.",
          e);
    }
  }

  private static void upgrade(
      Ledger ledger, DataSource connections, @Nullable Consumer<Tx> lastStep) {
    long version = ledger.read(Schema::version);
    if (version > VERSION) {
      throw new LedgerException(
          "The ledger " + ledger.name() + " was written by a newer Winnow. Upgrade this one.",
          null);
    }
    boolean earlierRelease = version > 0 && version < VERSION && ledger.read(Schema::wasUsed);
    if (earlierRelease && lastStep == null) {
      throw new Ledger.NotMigratedException(ledger.name());
    }
    if (earlierRelease) {
      LOG.info(
          "Migrating the ledger {}, which takes minutes if it is large. If this is stopped, the next start does it again.",
          ledger.name());
    }
    if (version < VERSION) { // Flyway takes longer to start than most commands take to run.
      Flyway.configure()
          .dataSource(connections)
          .locations("classpath:winnow/ledger")
          .javaMigrations(
              new StoredEntriesMigration(ledger),
              new JavaStep(
                  VERSION + "",
                  "stored bank lines",
                  ledger,
                  lastStep == null ? tx -> {} : lastStep))
          .placeholders(
              Map.of(
                  "clustered",
                  ledger.isSqlite() ? "WITHOUT ROWID" : "",
                  "generated",
                  ledger.isSqlite() ? "VIRTUAL" : "STORED",
                  "with_reference",
                  ledger.isSqlite() ? "WHERE reference IS NOT NULL" : "",
                  "now",
                  ledger.clock().millis() + ""))
          .load()
          .migrate();
    }
    if (earlierRelease) {
      LOG.info("The ledger {} is migrated.", ledger.name());
    }
  }

  /**
   * False for a new ledger whose tables are still being made, or whose maker was killed. It reads
   * the first column by its place, since a migration renames it.
   */
  private static boolean wasUsed(Tx tx) {
    return tx.count("SELECT * FROM control") > 0;
  }

  static long version(Tx tx) {
    try {
      return tx.count(
          "SELECT MAX(CAST(version AS INTEGER)) FROM flyway_schema_history WHERE success");
    } catch (PreparedStatements.FailedException e) {
      if (e.getCause() instanceof SQLException cause && isNoSuchTable(cause)) {
        return 0;
      }
      throw e;
    }
  }

  /** SQLite gives no SQL state. */
  private static boolean isNoSuchTable(SQLException e) {
    return "42P01".equals(e.getSQLState())
        || String.valueOf(e.getMessage()).contains("no such table");
  }

  private Schema() {}
}
