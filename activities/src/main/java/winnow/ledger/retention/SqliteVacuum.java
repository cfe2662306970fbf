package winnow.ledger.retention;

import winnow.ledger.db.Ledger;

/** Removes the copies of deleted rows from SQLite's files. It does nothing on PostgreSQL. */
public record SqliteVacuum(Ledger ledger) {
  /** Rewriting a file of this size keeps writers waiting for about a second. */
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
   * secure_delete zeroes a deleted row, but not a copy that an earlier page split left behind. Only
   * rewriting the file removes those. Writers wait until that is done.
   */
  public void rewrite() {
    if (ledger.isSqlite()) {
      var unused = ledger.read(tx -> tx.update("VACUUM"));
    }
  }

  /** Empties the write-ahead log, which holds old pages. False if a reader still needs them. */
  public boolean emptyLog() {
    return !ledger.isSqlite()
        || ledger.read(
            tx -> {
              // This blocks writers while it waits for readers, so it gives up long before they
              // time out.
              long timeoutMillis = tx.count("PRAGMA busy_timeout");
              var unused = tx.count("PRAGMA busy_timeout = " + timeoutMillis / 5);
              try {
                return tx.count("PRAGMA wal_checkpoint(TRUNCATE)") == 0;
              } finally {
                unused = tx.count("PRAGMA busy_timeout = " + timeoutMillis);
              }
            });
  }
}
