package winnow.events;

import com.standardwebhooks.Webhook;
import okhttp3.HttpUrl;
import winnow.http.Endpoint;

/**
 * Where events go. It holds secrets, so it prints only its origin.
 *
 * @param id what the outbox knows it by
 */
public record Target(String id, HttpUrl url, Webhook signer) {
  @Override
  public String toString() {
    return Endpoint.origin(url);
  }
}
