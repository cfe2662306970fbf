package winnow.config;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.PrivateKey;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.openssl.PEMEncryptedKeyPair;
import org.bouncycastle.openssl.PEMKeyPair;
import org.bouncycastle.openssl.PEMParser;
import org.bouncycastle.openssl.jcajce.JcaPEMKeyConverter;
import org.bouncycastle.pkcs.PKCS8EncryptedPrivateKeyInfo;
import org.jose4j.keys.EllipticCurves;
import winnow.http.Secrets;
import winnow.http.Signer;
import winnow.jq.Expression;

/** The {@code sign} section of the provider, the source or the statements. */
record SignConfig(Section section) {
  /** Reads the key now, so that a bad one stops the start. */
  Signer read(Secrets secrets, List<String> reservedHeaders) {
    Expression headers =
        section.get("headers", text -> Signer.compile(section.name("headers"), text));
    String secret = section.textOrNull("secret");
    if (secret != null) {
      if (secret.isEmpty()) {
        throw section.bad("secret", "is empty");
      }
      secrets.add(secret);
    }
    return new Signer(headers, secret, section.has("key") ? key() : null, reservedHeaders);
  }

  private PrivateKey key() {
    if (section.text("key").contains("-----BEGIN")) { // Another error would quote it.
      throw section.bad("key", "must name a PEM file, and holds the key itself");
    }
    Path file = section.get("key", section::existingFile);
    try (PEMParser pem =
        new PEMParser(new StringReader(Files.readString(file, UTF_8).replace("\uFEFF", "")))) {
      // The key may follow a certificate, or a curve's parameters.
      for (Object part = pem.readObject(); part != null; part = pem.readObject()) {
        if (part instanceof PEMEncryptedKeyPair || part instanceof PKCS8EncryptedPrivateKeyInfo) {
          throw section.bad(
              "key",
              "is encrypted. `openssl pkey -in OLD -out NEW` writes it without its passphrase");
        }
        if (part instanceof PEMKeyPair pair) {
          return usable(pair.getPrivateKeyInfo());
        }
        if (part instanceof PrivateKeyInfo info) {
          return usable(info);
        }
      }
    } catch (IOException | IllegalArgumentException | IllegalStateException e) {
      throw notAKey(file); // The library's own message may quote the key.
    }
    throw notAKey(file);
  }

  private PrivateKey usable(PrivateKeyInfo info) throws IOException {
    PrivateKey key = new JcaPEMKeyConverter().getPrivateKey(info);
    if ((key instanceof RSAKey rsa && rsa.getModulus().bitLength() >= 2048)
        || (key instanceof ECKey ec
            && ec.getParams().getCurve().equals(EllipticCurves.P256.getCurve()))) {
      return key;
    }
    throw section.bad("key", "must be an RSA key of at least 2,048 bits, or a P-256 key");
  }

  private ConfigException notAKey(Path file) {
    return section.bad(
        "key",
        Files.isReadable(file)
            ? "must be a PEM file with an RSA or EC private key, and "
                + file
                + " has none that can be read"
            : "names " + file + ", which this user may not read");
  }
}
