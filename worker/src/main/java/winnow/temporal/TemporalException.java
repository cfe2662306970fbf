package winnow.temporal;

import org.jspecify.annotations.Nullable;

/** Temporal cannot be used as Winnow needs. The message says why, and what to do. */
public final class TemporalException extends RuntimeException {
  public TemporalException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}
