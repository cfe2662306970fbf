package winnow.collection;

import com.google.common.util.concurrent.Uninterruptibles;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;

/**
 * Limits the look-ups that a worker makes at once, so that they leave a place for a call.
 *
 * <p>A look-up that waits for a place holds one of the worker's activity slots, which calls need
 * too. So it waits only while the queue moves. Otherwise it is not made, and stays due.
 */
final class LookupPlaces {
  private static final Duration LONGEST_WAIT = Duration.ofSeconds(2);

  private final Semaphore places;
  private final Set<String> running = ConcurrentHashMap.newKeySet();
  private volatile long lastTakenAt = System.nanoTime();

  /** With a concurrency of 1 the place is shared, and calls go between a look-up's pages. */
  LookupPlaces(int concurrency) {
    places = new Semaphore(Math.max(1, concurrency - 1), true);
  }

  /** False if no place came free, or if this attempt is being looked up already. */
  boolean take(String attemptId) {
    if (!running.add(attemptId)) {
      return false;
    }
    if (!Uninterruptibles.tryAcquireUninterruptibly(
        places, areStuck() ? Duration.ZERO : LONGEST_WAIT)) {
      running.remove(attemptId);
      return false;
    }
    lastTakenAt = System.nanoTime();
    return true;
  }

  void release(String attemptId) {
    running.remove(attemptId);
    places.release();
  }

  /** Whether every place is taken by a look-up that has already run for long. */
  boolean areStuck() {
    return places.availablePermits() == 0
        && System.nanoTime() - lastTakenAt > LONGEST_WAIT.toNanos();
  }
}
