package winnow.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.security.cert.X509Certificate;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import mockwebserver3.MockWebServer;
import okhttp3.tls.HandshakeCertificates;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import winnow.testing.Bank;
import winnow.testing.Site;

/**
 * Runs the examples of docs/reference/provider-examples.md, as they stand there, over mutual TLS.
 */
class ProviderGuideTest {
  private static final Pattern BLOCK =
      Pattern.compile("```(?:json|yaml)\n(.*?)```", Pattern.DOTALL);
  private static final Pattern STATUSES =
      Pattern.compile("success is HTTP (\\d+), and a refusal HTTP (\\d+)");

  @AutoClose Site site;
  @AutoClose final MockWebServer remote = new MockWebServer();

  @BeforeEach
  void setUp(@TempDir Path folder) throws Exception {
    site = new Site(folder);
    HeldCertificate authority = new HeldCertificate.Builder().certificateAuthority(0).build();
    HeldCertificate server =
        new HeldCertificate.Builder()
            .addSubjectAlternativeName("127.0.0.1")
            .signedBy(authority)
            .build();
    HeldCertificate client = new HeldCertificate.Builder().signedBy(authority).build();
    remote.useHttps(
        new HandshakeCertificates.Builder()
            .heldCertificate(server)
            .addTrustedCertificate(authority.certificate())
            .build()
            .sslSocketFactory());
    remote.requireClientAuth();
    remote.start(InetAddress.getLoopbackAddress(), 0);
    site.write("ca.pem", authority.certificatePem());
    KeyStore keys = KeyStore.getInstance("PKCS12");
    keys.load(null, null);
    keys.setKeyEntry(
        "client",
        client.keyPair().getPrivate(),
        "changeit".toCharArray(),
        new X509Certificate[] {client.certificate()});
    try (OutputStream file = Files.newOutputStream(folder.resolve("client.p12"))) {
      keys.store(file, "changeit".toCharArray());
    }
  }

  private static List<String> sections() throws IOException {
    String guide = Files.readString(Path.of("../docs/reference/provider-examples.md"));
    return List.of(guide.substring(guide.indexOf("## An answer at once")).split("### ", -1));
  }

  private static List<String> blocks(String section) {
    return BLOCK.matcher(section).results().map(block -> block.group(1)).toList();
  }

  static Stream<Named<String>> examples() throws IOException {
    assertThat(sections()).hasSize(5);
    return sections().stream()
        .skip(1)
        .map(section -> Named.of(section.lines().findFirst().orElseThrow(), section));
  }

  @ParameterizedTest
  @MethodSource("examples")
  void theNamedDebtIsRejectedAndTheOthersAreCollectedOnce(String example) throws Exception {
    List<String> blocks = blocks(example);
    MatchResult statuses = STATUSES.matcher(example).results().findFirst().orElseThrow();
    String endpoint =
        "  url: https://127.0.0.1:"
            + remote.getPort()
            + "\n  tls: {keystore: client.p12, password: changeit, ca: ca.pem}\n";
    site.write(
        "winnow.yaml",
        "calendar: {zone: UTC, weekend: []}\nsource:\n"
            + endpoint
            + "provider:\n"
            + endpoint
            + blocks.get(0).indent(2));
    remote.enqueue(Bank.reply(200, blocks(sections().get(0)).get(0)));
    remote.enqueue(Bank.reply(Integer.parseInt(statuses.group(2)), blocks.get(2)));
    remote.enqueue(Bank.reply(Integer.parseInt(statuses.group(1)), blocks.get(1)));

    Site.Ran run = site.withLedger().winnow("daily", "--embedded");

    assertThat(run.out()).contains("2 collected, 1 rejected", "9  inv-2  rejected  ACCOUNT_CLOSED");
    assertThat(remote.takeRequest().getHandshake().peerCertificates()).isNotEmpty();
    assertThat(remote.takeRequest().getBody().utf8())
        .contains("inv-1", "inv-2", "inv-3", "19.90", "120.10");
    boolean restWasCharged = blocks.get(0).contains("others: charged");
    assertThat(remote.getRequestCount()).isEqualTo(restWasCharged ? 2 : 3);
    if (!restWasCharged) {
      assertThat(remote.takeRequest().getBody().utf8())
          .contains("inv-1", "inv-3")
          .doesNotContain("inv-2");
    }
    assertThat(
            site.winnow(
                    "check",
                    "--reply",
                    site.write("success.json", blocks.get(1)).toString(),
                    "--status",
                    statuses.group(1))
                .out())
        .contains("means: collected");
  }
}
