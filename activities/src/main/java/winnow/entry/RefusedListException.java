package winnow.entry;

/** A list that Winnow will never take, however often it tries. */
public final class RefusedListException extends RuntimeException {
  public RefusedListException(String why) {
    this("Nothing was sent", why);
  }

  public RefusedListException(String consequence, String why) {
    super(consequence + ": " + why + ".");
  }
}
