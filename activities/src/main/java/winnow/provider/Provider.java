package winnow.provider;

import winnow.http.NoTokenException;

/** The provider, as the sender needs it. The simulation has its own, which counts every charge. */
public interface Provider {
  /**
   * Gets ready for one call, token included. This comes before the claim, so it cannot cause a
   * doubt.
   */
  Session connect() throws NoTokenException;

  /** The provider, with the credentials for one call. */
  interface Session {
    /** Sends the attempt's request once at most, and never after its deadline. Does not throw. */
    Answer send(Attempt attempt);
  }
}
