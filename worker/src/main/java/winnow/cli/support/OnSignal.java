package winnow.cli.support;

import java.util.ArrayDeque;
import java.util.Deque;

/**
 * Something to do if Ctrl-C or SIGTERM comes before this is closed. Such actions run newest first,
 * and then the process exits 1.
 */
public final class OnSignal implements AutoCloseable {
  private static final Deque<Runnable> ACTIONS = new ArrayDeque<>();

  static {
    // One hook for all, since hooks run side by side and the exit must come last.
    Runtime.getRuntime().addShutdownHook(new Thread(OnSignal::stop, "stop"));
  }

  private final Runnable action;

  private OnSignal(Runnable action) {
    this.action = action;
  }

  public static OnSignal run(Runnable action) {
    synchronized (ACTIONS) {
      ACTIONS.push(action);
    }
    return new OnSignal(action);
  }

  private static void stop() {
    synchronized (ACTIONS) {
      if (ACTIONS.isEmpty()) {
        return;
      }
      try {
        ACTIONS.forEach(Runnable::run);
      } finally {
        // A hook has no other way to set the exit code.
        Runtime.getRuntime().halt(Exit.FAILED);
      }
    }
  }

  /** After a signal this never returns, so the command cannot go on to say something else. */
  @Override
  public void close() {
    synchronized (ACTIONS) {
      ACTIONS.remove(action);
    }
  }
}
