package winnow.cli;

/** The exit codes. */
final class Exit {
  static final int DONE = 0;
  static final int FAILED = 1;
  static final int BAD_INPUT = 2;
  static final int ATTENTION = 3;

  private Exit() {}
}
