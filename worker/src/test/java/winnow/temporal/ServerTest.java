package winnow.temporal;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.Iterables;
import io.grpc.ManagedChannel;
import io.grpc.Status;
import io.grpc.TlsServerCredentials;
import io.temporal.api.workflowservice.v1.GetSystemInfoResponse;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringWriter;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import okhttp3.tls.HeldCertificate;
import org.bouncycastle.asn1.ASN1Encodable;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x509.SubjectPublicKeyInfo;
import org.bouncycastle.util.io.pem.PemObject;
import org.bouncycastle.util.io.pem.PemWriter;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.testing.Programs;
import winnow.testing.Site;
import winnow.worker.WorkerService;

/** Temporal as a managed service presents it: behind a proxy, with rate limits and mutual TLS. */
@Timeout(120)
class ServerTest {
  @AutoClose Site site;
  @AutoClose Gateway gateway;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    gateway = new Gateway();
    site.environment.putAll(gateway.environment());
  }

  @Test
  void everyCallCarriesTheNamespaceOnceAndListingOutlastsARateLimit() {
    Set<String> seen = ConcurrentHashMap.newKeySet();
    Set<String> refused = ConcurrentHashMap.newKeySet();
    AtomicInteger listings = new AtomicInteger();
    gateway.rule =
        (method, headers, answer) -> {
          seen.add(method);
          Iterable<String> namespaces = headers.getAll(NamespaceHeader.KEY);
          if (namespaces == null || !Iterables.elementsEqual(namespaces, List.of("default"))) {
            refused.add(method);
            return Gateway.refuse(answer, Status.PERMISSION_DENIED);
          }
          return method.endsWith("WorkflowExecutions")
              && listings.incrementAndGet() % 2 == 1
              && Gateway.refuse(answer, Status.RESOURCE_EXHAUSTED);
        };
    site.set("schedule.cron", "0 9 29 2 *");

    try (WorkerService unused = WorkerService.start(site.config(), site.environment)) {
      assertThat(site.winnow("collect", "1", "--wait").code()).isZero();
      assertThat(site.winnow("status")).returns(0, Site.Ran::code).returns("", Site.Ran::err);
    }

    assertThat(refused).isEmpty();
    assertThat(seen)
        .contains(
            "GetSystemInfo",
            "DescribeTaskQueue",
            "ListWorkflowExecutions",
            "CountWorkflowExecutions",
            "CreateSchedule");
  }

  @Test
  void aFrozenServerIsWaitedForOnceAndNotForEachCall() {
    AtomicInteger calls = new AtomicInteger();
    gateway.rule = (method, headers, answer) -> calls.incrementAndGet() > 0;
    try (Server server = Server.open(site.environment, "a test", null)) {
      for (int call = 0; call < 200; call++) {
        assertThatThrownBy(() -> new Runs(server, site.taskQueue).stateOf("any"))
            .hasMessageStartingWith("Temporal does not answer");
      }
    }

    assertThat(calls).hasValueLessThan(5);
  }

  @ParameterizedTest
  @CsvSource({"1.24.3, 1", "1.9.0, 1", "1.25.0, 0", "2.0.0, 0", "'', 0"})
  void checkFailsOnAServerThatHasNoUpdates(String version, int code) {
    gateway.rule =
        (method, headers, answer) -> {
          if (method.equals("GetSystemInfo")) {
            answer.onNext(
                GetSystemInfoResponse.newBuilder().setServerVersion(version).build().toByteArray());
            answer.onCompleted();
          }
          return method.equals("GetSystemInfo");
        };

    Site.Ran check = site.winnow("check");

    assertThat(check.code()).isEqualTo(code);
    assertThat(check.out().contains("Winnow needs 1.25 or later")).isEqualTo(code == 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"PRIVATE KEY", "RSA PRIVATE KEY", "EC PRIVATE KEY"})
  void aClientKeyMayBeInAnyFormThatTheTemporalCliTakes(String form) throws IOException {
    HeldCertificate own =
        new HeldCertificate.Builder().addSubjectAlternativeName("127.0.0.1").build();
    HeldCertificate.Builder keyed = new HeldCertificate.Builder();
    HeldCertificate client = (form.startsWith("RSA") ? keyed.rsa2048() : keyed.ecdsa256()).build();
    String key =
        switch (form) {
          case "RSA PRIVATE KEY" -> client.privateKeyPkcs1Pem();
          case "EC PRIVATE KEY" -> asOpensslWritesIt(client);
          default -> client.privateKeyPkcs8Pem();
        };
    assertThat(key).contains("BEGIN " + form);
    try (Gateway mutual =
        new Gateway(
            TlsServerCredentials.newBuilder()
                .keyManager(stream(own.certificatePem()), stream(own.privateKeyPkcs8Pem()))
                .trustManager(stream(client.certificatePem()))
                .clientAuth(TlsServerCredentials.ClientAuth.REQUIRE)
                .build())) {
      site.environment.putAll(mutual.environment());
      Map.of(
              "SERVER_CA_CERT",
              own.certificatePem(),
              "CLIENT_CERT",
              client.certificatePem(),
              "CLIENT_KEY",
              key)
          .forEach(
              (name, pem) ->
                  site.environment.put(
                      "TEMPORAL_TLS_" + name + "_PATH", site.write(name, pem).toString()));

      assertThat(site.winnow("check").out()).contains("ok      Temporal");
    }
  }

  /** SEC 1, after the block that names the curve, as {@code openssl ecparam -genkey} has it. */
  private static String asOpensslWritesIt(HeldCertificate client) throws IOException {
    ASN1Encodable curve = SECObjectIdentifiers.secp256r1;
    BigInteger secret =
        ((java.security.interfaces.ECPrivateKey) client.keyPair().getPrivate()).getS();
    var point =
        SubjectPublicKeyInfo.getInstance(client.keyPair().getPublic().getEncoded())
            .getPublicKeyData();
    StringWriter text = new StringWriter();
    try (PemWriter pem = new PemWriter(text)) {
      pem.writeObject(new PemObject("EC PARAMETERS", curve.toASN1Primitive().getEncoded()));
      pem.writeObject(
          new PemObject(
              "EC PRIVATE KEY", new ECPrivateKey(256, secret, point, curve).getEncoded()));
    }
    return text.toString();
  }

  private static InputStream stream(String text) {
    return new ByteArrayInputStream(text.getBytes(UTF_8));
  }

  @Test
  void aCertificateFileThatIsMissingOrIsNotOneIsNamedInOneLine() {
    site.environment.put("TEMPORAL_TLS_CLIENT_CERT_PATH", site.folder.resolve("a.pem").toString());

    assertThat(site.winnow("collect", "1").err()).hasLineCount(1).contains("a.pem does not exist");

    site.write("a.pem", "no certificate");
    assertThat(site.winnow("collect", "1").err()).hasLineCount(1).contains("valid certificates");
  }

  @Test
  void closingWaitsForTheChannelSoThatGrpcHasNothingToComplainOf() {
    Map<String, String> down = Map.of("TEMPORAL_ADDRESS", "127.0.0.1:" + Programs.freePort());
    for (Map<String, String> environment : List.of(down, site.environment)) {
      Server server = Server.open(environment, "test", null);
      ManagedChannel channel = server.client().getWorkflowServiceStubs().getRawChannel();
      var unused = channel.getState(true);

      server.close();

      assertThat(channel.isTerminated()).isTrue();
    }
  }
}
