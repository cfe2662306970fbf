package winnow.benchmark;

import java.nio.file.Path;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.io.TempDir;
import winnow.testing.TemporalServer;

/**
 * A benchmark is not a test: it prints the figures of docs/reference/performance.md, and checks
 * only that the charges are right.
 */
abstract class BenchmarkCase {
  @AutoClose final TemporalServer temporal = new TemporalServer();
  @TempDir Path folder;

  /** The usual size, multiplied by {@code -Dtimes}. */
  static int sized(int usual) {
    return usual * Integer.getInteger("times", 1);
  }

  static void print(String what, double figure) {
    System.out.printf(Locale.ROOT, "%-72s %8.2f%n", what, figure);
  }

  static double median(DoubleSupplier run) {
    return DoubleStream.generate(run).limit(3).sorted().toArray()[1];
  }
}
