package winnow.http;

/** No OAuth2 token could be had. */
public final class NoTokenException extends Exception {
  private final boolean passing;

  public NoTokenException(String problem, boolean passing) {
    super("oauth2.token_url " + problem);
    this.passing = passing;
  }

  /** Whether trying again may help. */
  public boolean isTemporary() {
    return passing;
  }
}
