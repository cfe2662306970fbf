package winnow.testing;

import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** The two kinds of ledger. Tests of the ledger run on both. */
public enum Database {
  SQLITE,
  POSTGRESQL;

  /** Both, unless {@code -DsqliteOnly} is set. */
  static List<Database> underTest() {
    return Boolean.getBoolean("sqliteOnly") ? List.of(SQLITE) : List.of(values());
  }

  /** The JDBC URL of a new, empty ledger. */
  public String create(Path folder) {
    return this == SQLITE
        ? "jdbc:sqlite:" + folder.resolve(UUID.randomUUID() + ".db")
        : Postgres.shared().newDatabase();
  }
}
