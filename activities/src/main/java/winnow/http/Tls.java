package winnow.http;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javax.net.ssl.KeyManager;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLSocketFactory;
import javax.net.ssl.TrustManager;
import javax.net.ssl.X509TrustManager;
import okhttp3.tls.HandshakeCertificates;
import org.jspecify.annotations.Nullable;

/** A client certificate, a private certificate authority, or both. */
public record Tls(SSLSocketFactory sockets, X509TrustManager trust) {
  /** The JDK has no type for an alert, and gives its name only in the message. */
  private static final Pattern CERTIFICATE_ALERT =
      Pattern.compile(
          "Received fatal alert: (bad_certificate|unsupported_certificate|unknown_ca"
              + "|certificate_(?:required|revoked|expired|unknown))$");

  /**
   * The alert with which a server refused the client's certificate, if that is why a request
   * failed. Under TLS 1.3 the client starts to send before the server has checked the certificate,
   * but a server that refuses it reads none of the request. If the sending fails first, OkHttp
   * attaches the alert to that failure as a suppressed exception.
   */
  public static Optional<String> certificateAlert(Exception failure) {
    return Stream.concat(Stream.of(failure), Stream.of(failure.getSuppressed()))
        .filter(SSLException.class::isInstance)
        .flatMap(tls -> CERTIFICATE_ALERT.matcher(String.valueOf(tls.getMessage())).results())
        .map(alert -> alert.group(1))
        .findFirst();
  }

  /**
   * Reads the files now, so that a bad one stops the start.
   *
   * @param keystore PKCS #12 or JKS
   * @param ca PEM certificates, trusted in place of the platform's
   */
  public static Tls load(@Nullable Path keystore, String password, @Nullable Path ca)
      throws IOException, GeneralSecurityException {
    KeyManager[] keys = null;
    if (keystore != null) {
      KeyStore store = KeyStore.getInstance(keystore.toFile(), password.toCharArray());
      KeyManagerFactory factory =
          KeyManagerFactory.getInstance(KeyManagerFactory.getDefaultAlgorithm());
      factory.init(store, password.toCharArray());
      keys = factory.getKeyManagers();
    }
    HandshakeCertificates.Builder trusted = new HandshakeCertificates.Builder();
    if (ca == null) {
      trusted.addPlatformTrustedCertificates();
    } else {
      var certificates =
          CertificateFactory.getInstance("X.509")
              .generateCertificates(new ByteArrayInputStream(Files.readAllBytes(ca)));
      if (certificates.isEmpty()) {
        throw new CertificateException(ca + " holds no certificate");
      }
      certificates.forEach(
          certificate -> trusted.addTrustedCertificate((X509Certificate) certificate));
    }
    X509TrustManager trust = trusted.build().trustManager();
    SSLContext context = SSLContext.getInstance("TLS");
    context.init(keys, new TrustManager[] {trust}, null);
    return new Tls(context.getSocketFactory(), trust);
  }
}
