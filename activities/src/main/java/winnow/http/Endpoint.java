package winnow.http;

import java.util.Map;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import org.jspecify.annotations.Nullable;

/** How to reach the provider or the source. It holds secrets, so it prints none of itself. */
public record Endpoint(
    String url,
    Headers headers,
    @Nullable OAuth2 oauth2,
    @Nullable Tls tls,
    @Nullable Signer signer) {
  /**
   * The client credentials grant.
   *
   * @param fields what the form holds besides the grant's type and the client, such as the scope
   * @param secretInBody whether the client's ID and secret go in the form, or else by HTTP Basic
   */
  public record OAuth2(
      HttpUrl tokenUrl,
      String clientId,
      String clientSecret,
      Map<String, String> fields,
      boolean secretInBody) {
    @Override
    public String toString() {
      return "OAuth2";
    }
  }

  /** Only the origin is fit for a log: a path or a query may hold a token. */
  public static String origin(HttpUrl url) {
    return url.scheme() + "://" + url.host() + ":" + url.port();
  }

  @Override
  public String toString() {
    return origin(HttpUrl.get(url));
  }
}
