package winnow.lake.store;

import org.jspecify.annotations.Nullable;

/** The lake cannot be read or written as asked. The message is safe to show and to store. */
public final class LakeException extends RuntimeException {
  public LakeException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public LakeException(String message) {
    this(message, null);
  }
}
