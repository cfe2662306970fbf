package winnow.http;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import java.time.Instant;
import java.util.Base64;
import java.util.List;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import okhttp3.Headers;
import okhttp3.Request;
import okhttp3.RequestBody;
import okio.ByteString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SignerTest {
  private static Headers sign(String jq, PrivateKey key) throws IOException {
    Request request =
        new Request.Builder()
            .url("https://bank.example/a b?c=é#part")
            .post(RequestBody.create(ByteString.encodeUtf8("{\"n\":\"é\"}"), null))
            .build();
    return new Signer(Signer.compile("sign.headers", jq), "Jefe", key, List.of("Idempotency-Key"))
        .sign(request, Instant.parse("2027-01-04T09:00:00Z"), new Secrets())
        .headers();
  }

  private static String value(String jq, PrivateKey key) throws IOException {
    return sign("{X: (" + jq + ")}", key).get("X");
  }

  /** The digests are of "abc" in FIPS 180, and of the second cases of RFC 2202 and RFC 4231. */
  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      "abc" | sha256("hex")       => ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad
      "abc" | sha256("base64")    => ungWv48Bz+pBQUDeXa4iI7ADYaOWF3qctBD/YfIAFa0=
      "abc" | sha256("base64url") => ungWv48Bz-pBQUDeXa4iI7ADYaOWF3qctBD_YfIAFa0
      "what do ya want for nothing?" | hmac("sha1"; "hex")   => effcdf6ae5eb2fa2d27416d5f184df9c259a7c79
      "what do ya want for nothing?" | hmac("sha256"; "hex") => 5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843
      "what do ya want for nothing?" | hmac("sha512"; "hex") => 164b7a7bfcf819e2e395fbe73b56e0a387bd64222e831fd610270cd7ea2505549758bf75c05a994a6d034f65f8f0e6fdcaeab1a34d4a6b4b636e070a38bce737
      $method + " " + $path       => POST /a%20b?c=%C3%A9
      $url                        => https://bank.example/a%20b?c=%C3%A9
      $body | @base64             => eyJuIjoiw6kifQ==
      $now                        => 1799053200
      $http_date                  => Mon, 04 Jan 2027 09:00:00 GMT
      null                        =>
      """)
  void aHeaderHasWhatItsExpressionGives(String jq, String expected) throws IOException {
    assertThat(value(jq, null)).isEqualTo(expected);
  }

  @ParameterizedTest
  @CsvSource({
    "RS256, RSA, 2048, SHA256withRSA",
    "PS256, RSA, 2048, RSASSA-PSS",
    "ES256, EC, 256, SHA256withECDSAinP1363Format"
  })
  void aTokenIsVerifiedWithoutTheLibraryThatMadeIt(
      String alg, String kind, int bits, String jdkName) throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance(kind);
    generator.initialize(bits);
    KeyPair pair = generator.generateKeyPair();

    String[] parts =
        value("{iat: $now, n: \"é\"} | jwt({alg: \"" + alg + "\", kid: \"k\"})", pair.getPrivate())
            .split("\\.", -1);

    assertThat(new String(decode(parts[0]), UTF_8))
        .isEqualTo("{\"alg\":\"" + alg + "\",\"kid\":\"k\"}");
    assertThat(new String(decode(parts[1]), UTF_8)).isEqualTo("{\"iat\":1799053200,\"n\":\"é\"}");
    Signature verifier = Signature.getInstance(jdkName);
    if (alg.equals("PS256")) {
      verifier.setParameter(
          new PSSParameterSpec("SHA-256", "MGF1", MGF1ParameterSpec.SHA256, 32, 1));
    }
    verifier.initVerify(pair.getPublic());
    verifier.update((parts[0] + "." + parts[1]).getBytes(UTF_8));
    assertThat(verifier.verify(decode(parts[2]))).isTrue();
  }

  @Test
  void aTokenCanBeSignedWithTheSecret() throws Exception {
    String[] parts = value("{} | jwt({alg: \"HS256\"})", null).split("\\.", -1);

    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec("Jefe".getBytes(UTF_8), "HmacSHA256"));
    assertThat(decode(parts[2]))
        .isEqualTo(mac.doFinal((parts[0] + "." + parts[1]).getBytes(UTF_8)));
  }

  private static byte[] decode(String part) {
    return Base64.getUrlDecoder().decode(part);
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      {X: ({} | jwt({alg: "none"}))}      => alg must be RS256
      {X: ({} | jwt({alg: "RS256"}))}     => RS256 needs sign.key
      {X: ("" | hmac("md5"; "hex"))}      => algorithm must be
      {X: ("" | sha256("hex", "base64"))} => must give one value
      {X: ($now | sha256("hex"))}         => takes text
      {X: "a\\r\\nB: c"}                  => one line of ASCII
      {X: $body}                          => one line of ASCII
      {"content-length": 0}               => Winnow sets itself
      {"idempotency-key": $nonce}         => Winnow sets itself
      $nonce                              => an object of headers
      """)
  void aFailureSaysWhyOnlyInItsDetail(String jq, String why) {
    assertThatThrownBy(() -> sign(jq, null))
        .hasMessageStartingWith("sign.headers failed;")
        .isInstanceOfSatisfying(
            Signer.FailedException.class, e -> assertThat(e.detail()).contains(why));
  }
}
