package winnow.operations;

/** What a person asked for cannot be done, and nothing was changed. The message says why. */
public final class BadRequestException extends RuntimeException {
  public BadRequestException(String message) {
    super(message);
  }
}
