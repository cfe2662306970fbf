package winnow.jq;

import java.time.Duration;
import java.util.regex.Pattern;

/**
 * The time that jq and patterns may take for one batch or one page. Several runs, one after
 * another, can share it. Only the time spent inside them counts.
 */
public final class TimeLimit {
  private final Duration whole;
  private long nanosLeft;

  /** The usual limit, of 10 seconds. */
  public TimeLimit() {
    this(Duration.ofSeconds(10));
  }

  public TimeLimit(Duration whole) {
    this.whole = whole;
    this.nanosLeft = whole.toNanos();
  }

  /** Whether the whole text matches. {@code key} names the pattern in the configuration. */
  public boolean matches(String key, Pattern pattern, String text)
      throws Expression.FailedException {
    try (Meter meter = Meter.start(this)) {
      return pattern.matcher(new MeteredText(text, meter)).matches();
    } catch (Meter.PastLimitException e) {
      throw new Expression.FailedException(key, e.problem(), true);
    } catch (StackOverflowError e) {
      throw new Expression.FailedException(key, "it is nested too deeply for this text", true);
    }
  }

  long nanosLeft() {
    return nanosLeft;
  }

  void spend(long nanos) {
    nanosLeft -= nanos;
  }

  String problem() {
    return "it ran past the limit of " + whole.toSeconds() + " seconds";
  }

  /** A Java pattern cannot be interrupted, but it reads a character at every step. */
  private record MeteredText(String text, Meter meter) implements CharSequence {
    @Override
    public char charAt(int index) {
      meter.step();
      return text.charAt(index);
    }

    @Override
    public int length() {
      return text.length();
    }

    @Override
    public CharSequence subSequence(int start, int end) {
      return text.subSequence(start, end);
    }

    @Override
    public String toString() {
      return text;
    }
  }
}
