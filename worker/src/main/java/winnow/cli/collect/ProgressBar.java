package winnow.cli.collect;

import java.util.Locale;
import winnow.cli.support.Terminal;
import winnow.workflows.Totals;
import winnow.workflows.format.Text;

/** A bar on a terminal, and a plain line for each fifth of the way elsewhere. */
final class ProgressBar implements AutoCloseable {
  private static final int LINES = 5;
  private static final int WIDTH = 30;

  private final Terminal terminal;
  private long shown = -1;
  private long lastLine = -1;

  ProgressBar(Terminal terminal) {
    this.terminal = terminal;
  }

  /** Returns whether anything has moved. */
  boolean show(Totals list) {
    long total = list.total();
    long done = total - list.open();
    if (total == 0 || done == shown) {
      return false;
    }
    shown = done;
    String count =
        String.format(
            Locale.ROOT, "%3d%%  %,d of %s", 100 * done / total, done, Text.entries(total));
    if (terminal.interactive()) {
      int filled = (int) (WIDTH * done / total);
      // The cursor goes back to the line's start, so that a log line can take the bar's place.
      terminal
          .err()
          .print("\033[K[" + "#".repeat(filled) + ".".repeat(WIDTH - filled) + "] " + count + "\r");
      terminal.err().flush();
    } else if (LINES * done / total != lastLine) {
      lastLine = LINES * done / total;
      terminal.note(count);
    }
    return true;
  }

  @Override
  public void close() {
    if (terminal.interactive() && shown >= 0) {
      terminal.err().println();
    }
  }
}
