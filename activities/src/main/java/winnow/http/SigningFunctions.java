package winnow.http;

import static com.google.common.base.Preconditions.checkArgument;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.TextNode;
import java.security.Key;
import java.security.PrivateKey;
import java.util.Base64;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import okio.ByteString;
import org.jose4j.jws.JsonWebSignature;
import org.jose4j.keys.HmacKey;
import org.jose4j.lang.JoseException;
import org.jspecify.annotations.Nullable;
import winnow.jq.Expression;
import winnow.workflows.format.Json;

/** The functions that {@code sign.headers} may call, for one request. */
final class SigningFunctions {
  static final Set<String> NAMES = Set.of("sha256/1", "hmac/2", "jwt/1");

  private final @Nullable String secret;
  private final @Nullable PrivateKey key;
  private final Secrets signatures;

  /** Each signature that is made is added to {@code signatures}. */
  SigningFunctions(@Nullable String secret, @Nullable PrivateKey key, Secrets signatures) {
    this.secret = secret;
    this.key = key;
    this.signatures = signatures;
  }

  Map<String, Expression.Function> byName() {
    return Map.of("sha256/1", SigningFunctions::sha256, "hmac/2", this::hmac, "jwt/1", this::jwt);
  }

  private static JsonNode sha256(JsonNode input, List<JsonNode> arguments) {
    return TextNode.valueOf(encode(text("sha256", input).sha256(), arguments.get(0)));
  }

  private JsonNode hmac(JsonNode input, List<JsonNode> arguments) {
    ByteString message = text("hmac", input);
    ByteString mac =
        switch (arguments.get(0).asText()) {
          case "sha1" -> message.hmacSha1(secret("hmac"));
          case "sha256" -> message.hmacSha256(secret("hmac"));
          case "sha512" -> message.hmacSha512(secret("hmac"));
          default ->
              throw new IllegalArgumentException(
                  "hmac's algorithm must be \"sha1\", \"sha256\" or \"sha512\"");
        };
    String signature = encode(mac, arguments.get(1));
    signatures.add(signature);
    signatures.add(signature.toUpperCase(Locale.ROOT)); // Some providers want hex in capitals.
    return TextNode.valueOf(signature);
  }

  private JsonNode jwt(JsonNode claims, List<JsonNode> arguments) {
    JsonNode header = arguments.get(0);
    checkArgument(
        claims.isObject() && header.isObject(),
        "jwt takes objects, as in {sub: $path} | jwt({alg: \"RS256\"})");
    String algorithm = header.path("alg").asText();
    JsonWebSignature token = new JsonWebSignature();
    token.setKey(keyFor(algorithm));
    // The provider chooses a secret, and it may be shorter than the library would like.
    token.setDoKeyValidation(!algorithm.equals("HS256"));
    token.setPayload(Json.write(claims));
    try {
      token.getHeaders().setFullHeaderAsJsonString(Json.write(header));
      String compact = token.getCompactSerialization();
      signatures.add(compact);
      signatures.add(token.getEncodedSignature());
      return TextNode.valueOf(compact);
    } catch (JoseException e) {
      throw new IllegalArgumentException(
          "sign.key cannot sign with "
              + algorithm
              + ". RS256 and PS256 need an RSA key, and ES256 a P-256 key",
          e);
    }
  }

  private Key keyFor(String algorithm) {
    if (algorithm.equals("HS256")) {
      return new HmacKey(secret("HS256").toByteArray());
    }
    checkArgument(
        Set.of("RS256", "PS256", "ES256").contains(algorithm),
        "jwt's alg must be RS256, PS256, ES256 or HS256");
    checkArgument(key != null, "%s needs sign.key", algorithm);
    return key;
  }

  private ByteString secret(String user) {
    checkArgument(secret != null, "%s needs sign.secret", user);
    return ByteString.encodeUtf8(secret);
  }

  private static ByteString text(String function, JsonNode input) {
    checkArgument(input.isTextual(), "%s takes text as its input", function);
    return ByteString.encodeUtf8(input.textValue());
  }

  private static String encode(ByteString bytes, JsonNode encoding) {
    return switch (encoding.asText()) {
      case "hex" -> bytes.hex();
      case "base64" -> bytes.base64();
      case "base64url" ->
          Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
      default ->
          throw new IllegalArgumentException(
              "the encoding must be \"hex\", \"base64\" or \"base64url\"");
    };
  }
}
