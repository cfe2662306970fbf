package winnow.ledger.control;

import java.util.concurrent.atomic.AtomicLong;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/**
 * Pulls the brake when the ledger has fewer writes than this worker has seen, as it does once a
 * backup is put in its place. Temporal only remembers calls, and a lost hold, withdrawal or import
 * costs money too.
 */
public final class RestoreWatch {
  private static final String WHY =
      "the ledger has fewer writes than a worker has seen, so an older copy was put in its place,"
          + " and charges, holds, withdrawals and imports may be missing from it."
          + " Stop the workers, and follow \"Restoring a backup\" in the runbook before you resume";

  private final Ledger ledger;
  private final AtomicLong seen = new AtomicLong();

  /** From when a loss is found until the brake for it is committed. */
  private volatile boolean lost;

  private RestoreWatch(Ledger ledger) {
    this.ledger = ledger;
  }

  /**
   * From now on each write of this process is checked first, so no claim gets ahead of the brake.
   */
  public static RestoreWatch start(Ledger ledger) {
    RestoreWatch watch = new RestoreWatch(ledger);
    ledger.beforeEachWrite(watch::check);
    watch.look();
    return watch;
  }

  /** Takes note of what commands and other workers have written. It is cheap: call it often. */
  public void look() {
    long before = seen.get();
    long writes = ledger.read(Tx::serial);
    if (writes < before || ledger.mainFileWentBack()) {
      lost = true;
      ledger.change(tx -> {});
    } else {
      // If a write of ours came in between, its count is the newer one.
      seen.compareAndSet(before, writes);
    }
  }

  private void check(Tx tx) {
    long writes = tx.serial(); // It counts this transaction too.
    if (writes <= seen.get() || ledger.mainFileWentBack()) {
      lost = true;
    }
    if (lost) {
      Brake.pullOrAddReason(tx, WHY);
      tx.afterCommit(() -> lost = false);
    }
    tx.afterCommit(() -> seen.set(writes));
  }
}
