package winnow.testing;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.interfaces.RSAPublicKey;
import java.util.List;
import okhttp3.tls.HeldCertificate;
import org.jose4j.jwk.JsonWebKeySet;
import org.jose4j.jwk.RsaJsonWebKey;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.jwt.JwtClaims;
import org.jose4j.lang.JoseException;

/** The test broker's listeners that need a client certificate, a password or a token. */
public final class KafkaLogins {
  public static final String PASSWORD = "not-a-real-secret";

  /** TLS, with a client certificate. */
  public final String tlsAddress = "127.0.0.1:" + Programs.freePort();

  /** TLS, with PLAIN for the user "winnow" or OAUTHBEARER. */
  public final String saslAddress = "127.0.0.1:" + Programs.freePort();

  /** One certificate serves as the broker's, the client's and their authority. */
  public final Path certificate;

  public final Path keyAndCertificate;

  private final HeldCertificate held =
      new HeldCertificate.Builder().rsa2048().addSubjectAlternativeName("127.0.0.1").build();
  private final Path tokenKeys;

  KafkaLogins(Path folder) throws IOException {
    certificate = Files.writeString(folder.resolve("ca.pem"), held.certificatePem());
    keyAndCertificate =
        Files.writeString(
            folder.resolve("key.pem"), held.privateKeyPkcs8Pem() + held.certificatePem());
    RsaJsonWebKey key = new RsaJsonWebKey((RSAPublicKey) held.keyPair().getPublic());
    tokenKeys = Files.writeString(folder.resolve("keys.json"), new JsonWebKeySet(key).toJson());
  }

  String brokerSettings() {
    return """
        ssl.keystore.type=PEM
        ssl.keystore.location=%s
        ssl.truststore.type=PEM
        ssl.truststore.location=%s
        listener.name.ssl.ssl.client.auth=required
        sasl.enabled.mechanisms=PLAIN,OAUTHBEARER
        listener.name.sasl_ssl.plain.sasl.jaas.config=org.apache.kafka.common.security.plain.PlainLoginModule required user_winnow="%s";
        listener.name.sasl_ssl.oauthbearer.sasl.jaas.config=org.apache.kafka.common.security.oauthbearer.OAuthBearerLoginModule required;
        listener.name.sasl_ssl.oauthbearer.sasl.server.callback.handler.class=org.apache.kafka.common.security.oauthbearer.OAuthBearerValidatorCallbackHandler
        sasl.oauthbearer.jwks.endpoint.url=%s
        sasl.oauthbearer.expected.audience=kafka
        sasl.oauthbearer.expected.issuer=tests
        """
        .formatted(keyAndCertificate, certificate, PASSWORD, tokenKeys.toUri());
  }

  String brokerFlag() {
    return "-Dorg.apache.kafka.sasl.oauthbearer.allowed.urls=" + tokenKeys.toUri();
  }

  /** The broker takes a token for the audience "kafka". */
  public String token(String audience) throws JoseException {
    JwtClaims claims = new JwtClaims();
    claims.setSubject("winnow");
    claims.setIssuer("tests");
    claims.setAudience(List.of(audience));
    claims.setIssuedAtToNow();
    claims.setExpirationTimeMinutesInTheFuture(60);
    JsonWebSignature signed = new JsonWebSignature();
    signed.setPayload(claims.toJson());
    signed.setAlgorithmHeaderValue("RS256");
    signed.setKey(held.keyPair().getPrivate());
    return signed.getCompactSerialization();
  }
}
