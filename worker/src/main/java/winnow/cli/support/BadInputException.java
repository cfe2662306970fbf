package winnow.cli.support;

/** What was typed cannot be done. The message says why. */
public final class BadInputException extends RuntimeException {
  public BadInputException(String message) {
    super(message);
  }
}
