package winnow.entry;

/** A list that Winnow will never take, however often it tries. */
public final class RefusedListException extends RuntimeException {
  public RefusedListException(String why) {
    super("Nothing was sent: " + why + ".");
  }
}
