package winnow.testing;

import java.nio.file.Path;
import java.util.UUID;

/** The two kinds of ledger. Tests of the ledger run on both. */
public enum Database {
  SQLITE,
  POSTGRESQL;

  /** The JDBC URL of a new, empty ledger. */
  public String create(Path folder) {
    return this == SQLITE
        ? "jdbc:sqlite:" + folder.resolve(UUID.randomUUID() + ".db")
        : Postgres.shared().newDatabase();
  }
}
