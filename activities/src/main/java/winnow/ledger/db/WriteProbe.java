package winnow.ledger.db;

import java.io.File;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/**
 * Finds out whether the ledger can be written, by committing an empty transaction. Reading is no
 * test: a full disk and a read-only replica both answer queries.
 */
public final class WriteProbe {
  private static final Duration ANSWER_LIMIT = Duration.ofSeconds(3);

  /** An empty transaction can fit where a claim or a reply would not. */
  private static final long LEAST_FREE_BYTES = 4 << 20;

  /** PostgreSQL does not show its free space, so a write that failed for lack of it counts. */
  private static final Duration DISK_FULL_LASTS = Duration.ofMinutes(1);

  private final Ledger ledger;
  private CompletableFuture<Optional<String>> write =
      CompletableFuture.completedFuture(Optional.empty());

  public WriteProbe(Ledger ledger) {
    this.ledger = ledger;
  }

  /** Why the ledger cannot be written, as a sentence. Answers within 3 s, whatever is frozen. */
  public Optional<String> problem() {
    return currentWrite()
        .copy()
        .completeOnTimeout(
            because("a write has not finished after " + ANSWER_LIMIT.toSeconds() + " s"),
            ANSWER_LIMIT.toMillis(),
            TimeUnit.MILLISECONDS)
        .join();
  }

  /** Callers share a write that is under way, so a frozen ledger holds one thread and no more. */
  private synchronized CompletableFuture<Optional<String>> currentWrite() {
    if (write.isDone()) {
      write =
          CompletableFuture.supplyAsync(
              this::tryToWrite,
              task -> {
                Thread thread = new Thread(task, "ledger-probe");
                thread.setDaemon(true);
                thread.start();
              });
    }
    return write;
  }

  private Optional<String> tryToWrite() {
    try {
      ledger.change(tx -> {});
    } catch (LedgerException e) {
      return Optional.of(String.valueOf(e.getMessage()));
    }
    if (ledger.diskFullAt().isAfter(ledger.clock().instant().minus(DISK_FULL_LASTS))) {
      return because("its disk is full");
    }
    File file = new File(ledger.name());
    return ledger.isSqlite() && file.getTotalSpace() > 0 && file.getUsableSpace() < LEAST_FREE_BYTES
        ? because("its disk has less than " + (LEAST_FREE_BYTES >> 20) + " MiB free")
        : Optional.empty();
  }

  private Optional<String> because(String why) {
    return Optional.of("The ledger " + ledger.name() + " cannot be written: " + why + ".");
  }
}
