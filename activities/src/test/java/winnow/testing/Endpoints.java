package winnow.testing;

import okhttp3.Headers;
import winnow.http.Endpoint;

/** Endpoints for tests that have no configuration file. */
public final class Endpoints {
  /** With no headers and no credentials. */
  public static Endpoint at(String url) {
    return new Endpoint(url, Headers.of(), null, null, null);
  }

  private Endpoints() {}
}
