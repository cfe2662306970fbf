package winnow.source;

import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A fetch that failed as a whole, and may work later. Its message quotes nothing that was sent. */
public final class SourceException extends RuntimeException {
  private final @Nullable String detail;

  public SourceException(String message, @Nullable String detail) {
    super(message);
    this.detail = detail;
  }

  /** May quote a page, so it is only for a person who asks. */
  public Optional<String> detail() {
    return Optional.ofNullable(detail);
  }
}
