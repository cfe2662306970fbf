package winnow.cli.setup;

/** A part of {@code winnow check} found a fault. The other parts go on. */
final class CheckFailedException extends RuntimeException {
  CheckFailedException(String fault) {
    super(fault);
  }
}
