package winnow.cli;

/** What was typed cannot be done. The message says why. */
final class BadInputException extends RuntimeException {
  BadInputException(String message) {
    super(message);
  }
}
