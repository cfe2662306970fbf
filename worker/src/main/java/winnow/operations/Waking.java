package winnow.operations;

import java.time.Duration;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import winnow.temporal.Runs;

/** Has waiting batches read the ledger now. One that is missed does so within 5 minutes. */
final class Waking {
  private static final int AT_ONCE = 4;

  /** The longest that a person waits for this. Temporal may be frozen. */
  private static final Duration LONGEST = Duration.ofSeconds(15);

  static void all(Runs runs, List<String> workflowIds, String why) {
    List<Callable<Boolean>> signals =
        workflowIds.stream().<Callable<Boolean>>map(id -> () -> runs.wake(id, why)).toList();
    ExecutorService threads = Executors.newFixedThreadPool(AT_ONCE);
    try {
      var unused = threads.invokeAll(signals, LONGEST.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      threads.shutdownNow();
    }
  }

  private Waking() {}
}
