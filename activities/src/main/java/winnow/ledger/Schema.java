package winnow.ledger;

import java.util.Map;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;

/** Makes a ledger's tables, or brings them up to date. */
final class Schema {
  /** The newest migration. */
  private static final int VERSION = 1;

  static void migrate(Ledger ledger, DataSource connections) {
    long version = ledger.read(Schema::version);
    if (version > VERSION) {
      throw new LedgerException(
          "The ledger " + ledger.name() + " was written by a newer Winnow. Upgrade this one.",
          null);
    }
    if (version < VERSION) { // Flyway takes longer to start than most commands take to run.
      Flyway.configure()
          .dataSource(connections)
          .locations("classpath:winnow/ledger")
          .placeholders(
              Map.of(
                  "clustered",
                  ledger.isSqlite() ? "WITHOUT ROWID" : "",
                  "now",
                  ledger.clock().millis() + ""))
          .load()
          .migrate();
    }
  }

  private static long version(Tx tx) {
    try {
      return tx.count(
          "SELECT MAX(CAST(version AS INTEGER)) FROM flyway_schema_history WHERE success");
    } catch (Statements.FailedException noSuchTable) {
      return 0;
    }
  }

  private Schema() {}
}
