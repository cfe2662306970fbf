package winnow.ledger.db;

import java.util.function.Consumer;
import org.flywaydb.core.api.MigrationVersion;
import org.flywaydb.core.api.migration.Context;
import org.flywaydb.core.api.migration.JavaMigration;
import org.jspecify.annotations.Nullable;

/** A migration that SQL cannot do. It runs in one transaction, as the others do. */
record JavaStep(String version, String description, Ledger ledger, Consumer<Tx> work)
    implements JavaMigration {
  @Override
  public void migrate(Context context) {
    work.accept(
        new Tx(
            new PreparedStatements(context.getConnection()),
            ledger.policy(),
            ledger.clock().instant()));
  }

  @Override
  public MigrationVersion getVersion() {
    return MigrationVersion.fromVersion(version);
  }

  @Override
  public String getDescription() {
    return description;
  }

  @Override
  public @Nullable Integer getChecksum() {
    return null;
  }

  @Override
  public boolean canExecuteInTransaction() {
    return true;
  }
}
