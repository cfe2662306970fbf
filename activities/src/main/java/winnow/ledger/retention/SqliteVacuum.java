package winnow.ledger.retention;

import winnow.ledger.db.Ledger;

/**
 * What deleted rows leave in SQLite's files. PostgreSQL's files are for its own vacuum to clear.
 */
public record SqliteVacuum(Ledger ledger) {
  /** About a second of the ledger's lock. */
  private static final long QUICK_BYTES = 64 << 20;

  public boolean isQuickToRewrite() {
    return !ledger.isSqlite()
        || ledger.read(
            tx ->
                (tx.count("PRAGMA page_count") - tx.count("PRAGMA freelist_count"))
                        * tx.count("PRAGMA page_size")
                    <= QUICK_BYTES);
  }

  /**
   * secure_delete zeroes a row where it is, but not the copy that a page split left where it was.
   * Only a new file is free of those. Writers wait until it is written.
   */
  public void rewrite() {
    if (ledger.isSqlite()) {
      var unused = ledger.read(tx -> tx.update("VACUUM"));
    }
  }

  /** Old pages stay until the log is moved into the file. False if a reader still needs them. */
  public boolean emptyLog() {
    return !ledger.isSqlite()
        || ledger.read(
            tx -> {
              // Writers wait while this waits for readers, so it must give up long before they
              // would.
              long patience = tx.count("PRAGMA busy_timeout");
              var unused = tx.count("PRAGMA busy_timeout = " + patience / 5);
              try {
                return tx.count("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
              } finally {
                unused = tx.count("PRAGMA busy_timeout = " + patience);
              }
            });
  }
}
