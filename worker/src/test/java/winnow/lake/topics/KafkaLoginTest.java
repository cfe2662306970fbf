package winnow.lake.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.util.HashMap;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.Headers;
import org.jose4j.lang.JoseException;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.kafka.KafkaUnavailableException;
import winnow.testing.KafkaLogins;

/** Copies a topic over each kind of login, with the settings that the manual gives. */
class KafkaLoginTest extends TopicCase {
  private final KafkaLogins logins = kafka.logins;

  @BeforeEach
  void sendARecord() {
    kafka.create(topic, 1);
    kafka.send(topic, 0, MONDAY, "a");
  }

  private void connect(String address, String protocol, Map<String, String> more) {
    kafkaSettings = new HashMap<>(more);
    kafkaSettings.put("bootstrap.servers", address);
    kafkaSettings.put("security.protocol", protocol);
    kafkaSettings.put("ssl.truststore.type", "PEM");
    kafkaSettings.put("ssl.truststore.location", logins.certificate.toString());
  }

  private void assertRefused(String message) {
    assertThatThrownBy(this::pass)
        .isInstanceOf(KafkaUnavailableException.class)
        .hasMessageContaining(message)
        .hasMessageNotContaining("hunter2");
  }

  private void assertCopies() {
    pass();
    assertThat(values()).containsExactly("a");
  }

  @Test
  void tlsWithAClientCertificate() {
    connect(
        logins.tlsAddress,
        "SSL",
        Map.of(
            "ssl.keystore.type",
            "PEM",
            "ssl.keystore.location",
            logins.keyAndCertificate.toString()));
    assertCopies();

    kafkaSettings.keySet().removeIf(key -> key.startsWith("ssl.truststore"));
    assertRefused("refused the login or the TLS handshake");
  }

  private void usePassword(String module, String password) {
    connect(
        logins.saslAddress,
        "SASL_SSL",
        Map.of(
            "sasl.mechanism",
            "PLAIN",
            "sasl.jaas.config",
            "%s required username=\"winnow\" password=\"%s\";".formatted(module, password)));
  }

  @Test
  void aPassword() {
    String plain = "org.apache.kafka.common.security.plain.PlainLoginModule";
    usePassword(plain, "hunter2");
    assertRefused("refused the login");
    usePassword("com.example.MissingLoginModule", "hunter2");
    assertRefused("WINNOW_CLASSPATH");

    usePassword(plain, KafkaLogins.PASSWORD);
    assertCopies();
  }

  private static MockResponse issuing(String token) {
    return new MockResponse(200, Headers.of(), "{\"access_token\": \"" + token + "\"}");
  }

  @Test
  void aTokenFromAnOAuthServer() throws IOException, JoseException {
    try (MockWebServer tokens = new MockWebServer()) {
      tokens.start(InetAddress.getLoopbackAddress(), 0);
      connect(
          logins.saslAddress,
          "SASL_SSL",
          Map.of(
              "sasl.mechanism", "OAUTHBEARER",
              "sasl.jaas.config",
                  "org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;",
              "sasl.oauthbearer.token.endpoint.url",
                  "http://127.0.0.1:" + tokens.getPort() + "/token",
              "sasl.oauthbearer.client.credentials.client.id", "winnow",
              "sasl.oauthbearer.client.credentials.client.secret", "hunter2"));
      tokens.enqueue(new MockResponse(401, Headers.of(), "{\"error\": \"hunter2 is wrong\"}"));
      assertRefused("got no token");

      tokens.enqueue(issuing(logins.token("kafka")));
      assertCopies();

      // Kafka's clients share a login while their settings are the same.

      kafkaSettings.merge(
          "sasl.jaas.config", "", (config, unused) -> config.replace(";", " other=\"1\";"));
      tokens.enqueue(issuing(logins.token("another service")));
      assertRefused("refused the login");
    }
  }
}
