package winnow.jq;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.databind.JsonNode;
import org.jspecify.annotations.Nullable;

/**
 * Holds one run of an expression to its limits. The run reports its own steps and values, on the
 * caller's thread, so when it is past a limit it simply throws and nothing is left running.
 */
final class Meter implements AutoCloseable {
  private static final long MOST_BYTES = 64 << 20;
  private static final int MOST_DEPTH = 500;

  /** From this size, only one run goes on at a time, so that many at once cannot fill the heap. */
  private static final long LARGE_BYTES = 2 << 20;

  private static final int STEPS_BETWEEN_CLOCK_READS = 64;

  /** The library passes nothing of ours down to its operators, so the thread carries the meter. */
  private static final ThreadLocal<@Nullable Meter> CURRENT = new ThreadLocal<>();

  /** Unchecked, so that jq's {@code try} cannot catch it. */
  static final class PastLimitException extends RuntimeException {
    PastLimitException(String problem) {
      super(problem);
    }

    String problem() {
      return requireNonNull(getMessage());
    }
  }

  private final TimeLimit limit;
  private final @Nullable Meter outer = CURRENT.get();
  private long countingSince = System.nanoTime();
  private int steps;
  private boolean large;

  private Meter(TimeLimit limit) {
    this.limit = limit;
  }

  static Meter start(TimeLimit limit) {
    if (limit.nanosLeft() <= 0) {
      throw new PastLimitException(limit.problem());
    }
    Meter meter = new Meter(limit);
    CURRENT.set(meter);
    return meter;
  }

  static Meter current() {
    return requireNonNull(CURRENT.get());
  }

  void step() {
    if (++steps % STEPS_BETWEEN_CLOCK_READS == 0 && nanosLeft() <= 0) {
      throw outOfTime();
    }
  }

  long nanosLeft() {
    return limit.nanosLeft() - (System.nanoTime() - countingSince);
  }

  PastLimitException outOfTime() {
    return new PastLimitException(limit.problem());
  }

  /** Does something whose time is not the expression's. */
  void uncounted(Runnable work) {
    limit.spend(System.nanoTime() - countingSince);
    try {
      work.run();
    } finally {
      countingSince = System.nanoTime();
    }
  }

  /** Allows a value of this many bytes, or throws. */
  void allow(long bytes) {
    if (bytes > MOST_BYTES) {
      throw new PastLimitException("it built a value past the limit of 64 MiB");
    }
    if (bytes > LARGE_BYTES && !large) {
      uncounted(Documents.LARGE::lock);
      large = true;
    }
  }

  /** Allows the value, or throws. Gives an estimate of the memory that it takes, in bytes. */
  long allow(JsonNode value) {
    return bytes(value, 0);
  }

  private long bytes(JsonNode value, int depth) {
    step();
    if (depth > MOST_DEPTH) {
      throw new PastLimitException("it built a value past the limit of 500 levels of nesting");
    }
    long bytes = value.isTextual() ? 64L + value.textValue().length() : 24;
    if (value.isBigDecimal() || value.isBigInteger()) {
      bytes = 64L + value.decimalValue().precision();
    } else if (value.isContainerNode() && !Documents.isUnread(value)) {
      bytes = value.isObject() ? 160 + 48L * value.size() : 80;
      for (JsonNode part : value) {
        bytes += bytes(part, depth + 1);
        allow(bytes);
      }
    }
    allow(bytes);
    return bytes;
  }

  @Override
  public void close() {
    limit.spend(System.nanoTime() - countingSince);
    CURRENT.set(outer);
    if (large) {
      Documents.LARGE.unlock();
    }
  }
}
