package winnow.operations;

/** What a person asked for cannot be done, and nothing was changed. The message says why. */
public final class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }
}
