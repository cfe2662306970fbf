package winnow.kafka;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginCallbackHandler;

/** What SASL/OAUTHBEARER needs besides the properties that a user would expect to give. */
final class OAuthLogin {
  private static final String ALLOWED_URLS = "org.apache.kafka.sasl.oauthbearer.allowed.urls";
  private static final String ALLOWED_FILES = "org.apache.kafka.sasl.oauthbearer.allowed.files";

  /** An operator who has set one of the lists for this JVM keeps it as it is. */
  private static final List<String> SET_BY_OPERATOR =
      Stream.of(ALLOWED_URLS, ALLOWED_FILES)
          .filter(list -> System.getProperty(list) != null)
          .toList();

  /**
   * Kafka's client uses only the token URLs and files that two system properties list, since some
   * programs take its settings from strangers. Winnow's come from its own configuration, so this
   * lists those. Returns the defaults that such a login needs.
   */
  static synchronized Map<String, String> prepare(Map<String, String> properties) {
    String tokenUrl = properties.get(SaslConfigs.SASL_OAUTHBEARER_TOKEN_ENDPOINT_URL);
    if (tokenUrl == null) {
      return Map.of();
    }
    allow(ALLOWED_URLS, Stream.of(tokenUrl));
    allow(
        ALLOWED_FILES,
        properties.entrySet().stream()
            .filter(property -> property.getKey().matches("sasl\\.oauthbearer\\..*\\.file"))
            .map(Map.Entry::getValue));
    // Kafka's own default ignores the URL, and makes up an unsigned token.
    return Map.of(
        SaslConfigs.SASL_LOGIN_CALLBACK_HANDLER_CLASS,
        OAuthBearerLoginCallbackHandler.class.getName());
  }

  private static void allow(String list, Stream<String> more) {
    if (!SET_BY_OPERATOR.contains(list)) {
      Stream<String> known = Stream.of(Objects.toString(System.getProperty(list), "").split(","));
      System.setProperty(
          list,
          Stream.concat(known, more.map(String::strip))
              .filter(item -> !item.isEmpty())
              .distinct()
              .collect(joining(",")));
    }
  }

  private OAuthLogin() {}
}
