package winnow.cli.support;

/** The exit codes. */
public final class Exit {
  public static final int DONE = 0;
  public static final int FAILED = 1;
  public static final int BAD_INPUT = 2;
  public static final int ATTENTION = 3;

  private Exit() {}
}
