package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.cert.CertificateException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import okhttp3.Headers;
import okhttp3.HttpUrl;
import winnow.http.Endpoint;
import winnow.http.Secrets;
import winnow.http.Tls;

/**
 * The keys that the provider and the source share: {@code url}, {@code headers}, {@code oauth2},
 * {@code tls} and {@code sign}.
 */
record EndpointConfig(Section section) {
  static final String NEEDS_URL = "must be an http or https URL, with no user or password in it";

  /** Shorter values from the environment are versions and flags, and occur in replies by chance. */
  private static final int SHORTEST_SECRET = 8;

  EndpointConfig {
    Section oauth2 =
        section
            .section("oauth2")
            .only("token_url", "client_id", "client_secret", "scope", "auth", "params");
    Section params = oauth2.section("params");
    for (String own : List.of("grant_type", "client_id", "client_secret", "scope")) {
      if (params.mentions(own)) {
        throw params.bad(
            own, "is a field that Winnow sends itself. Set it beside token_url, or remove it");
      }
    }
    if (section.has("oauth2")
        && section.section("headers").keys().stream().anyMatch("Authorization"::equalsIgnoreCase)) {
      throw section.bad("oauth2", "and an Authorization header are both set. Keep one");
    }
    section.section("sign").only("headers", "secret", "key");
    Section tls = section.section("tls").only("keystore", "password", "ca");
    if (tls.has("password") && !tls.has("keystore")) {
      throw tls.bad("keystore", "is required with " + tls.name("password"));
    }
  }

  /**
   * Reads the secrets, and tells {@code secrets} of them. {@code ownHeaders} are those that Winnow
   * adds to a request, and that {@code sign.headers} must leave alone.
   */
  Endpoint read(Secrets secrets, String... ownHeaders) {
    HttpUrl url = section.secret("url", EndpointConfig::url, NEEDS_URL);
    url.queryParameterNames()
        .forEach(name -> secrets.addNamed(name, Objects.toString(url.queryParameter(name), "")));
    Section sign = section.section("sign");
    Stream.concat(
            section.variables("url").stream(),
            sign.has("headers") ? sign.variables("headers").stream() : Stream.empty())
        .filter(
            value ->
                value.length() >= SHORTEST_SECRET
                    && !value.contains(url.host())
                    && !url.host().contains(value))
        .forEach(secrets::add);
    Section headers = section.section("headers");
    Headers.Builder all = new Headers.Builder();
    for (String name : headers.keys()) {
      headers.secret(
          name,
          value -> all.add(name, value.strip()),
          "must be a header's name, with one line of ASCII as its value");
      headers.variables(name).stream()
          .map(String::strip)
          .filter(value -> value.length() >= SHORTEST_SECRET)
          .forEach(secrets::add);
    }
    List<String> reserved = new ArrayList<>(List.of(ownHeaders));
    if (section.has("oauth2")) {
      reserved.add("Authorization");
    }
    return new Endpoint(
        section.text("url"),
        all.build(),
        section.has("oauth2") ? oauth2(section.section("oauth2")) : null,
        section.has("tls") ? tls() : null,
        section.mentions("sign") ? new SignConfig(sign).read(secrets, reserved) : null);
  }

  static HttpUrl url(String text) {
    HttpUrl url = HttpUrl.get(text);
    checkArgument(url.username().isEmpty() && url.password().isEmpty(), "It would not be sent.");
    return url;
  }

  private static Endpoint.OAuth2 oauth2(Section oauth2) {
    Map<String, String> fields = new LinkedHashMap<>();
    if (oauth2.has("scope")) {
      fields.put("scope", oauth2.text("scope"));
    }
    Section params = oauth2.section("params");
    params.keys().forEach(name -> fields.put(name, params.text(name)));
    return new Endpoint.OAuth2(
        oauth2.secret("token_url", EndpointConfig::url, NEEDS_URL),
        oauth2.text("client_id"),
        oauth2.text("client_secret"),
        fields,
        oauth2
            .optional("auth", Section.matching("basic|body", "it must be basic or body"))
            .equals(Optional.of("body")));
  }

  private Tls tls() {
    Section tls = section.section("tls");
    try {
      return Tls.load(
          tls.optional("keystore", tls::existingFile).orElse(null),
          tls.has("password") ? tls.text("password") : "",
          tls.optional("ca", tls::existingFile).orElse(null));
    } catch (CertificateException e) {
      throw tls.bad("ca", "must be a file of PEM certificates");
    } catch (IOException | GeneralSecurityException e) {
      throw tls.bad(
          "keystore", "must be a PKCS #12 or JKS file that " + tls.name("password") + " opens");
    }
  }
}
