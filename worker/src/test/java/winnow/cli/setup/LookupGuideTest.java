package winnow.cli.setup;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Request;
import okhttp3.tls.HeldCertificate;
import okio.ByteString;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import winnow.http.Endpoint;
import winnow.http.Secrets;
import winnow.sandbox.Sandbox;
import winnow.testing.Bank;
import winnow.testing.Site;
import winnow.workflows.format.Json;

/**
 * Runs the manual's examples of look-ups and signed requests, as they stand there. Each mock first
 * says that the batch is pending, and then fails one debit, on the last of several pages.
 */
class LookupGuideTest {
  private static final Pattern YAML = Pattern.compile("```yaml\n(.*?)```", Pattern.DOTALL);
  private static final String DEBTS =
      """
    [{"user_id": 1, "reference": "inv-1", "amount": 19.90, "currency": "EUR"},
     {"user_id": 7, "reference": "inv-2", "amount": 5.00, "currency": "EUR"},
     {"user_id": 9, "reference": "inv-3", "amount": 120.10, "currency": "EUR"}]
    """;

  @AutoClose Site site;
  @AutoClose final MockWebServer remote = new MockWebServer();
  private final List<JsonNode> calls = new CopyOnWriteArrayList<>();
  private final AtomicInteger looks = new AtomicInteger();
  private Predicate<RecordedRequest> isSigned = request -> true;

  @BeforeEach
  void setUp(@TempDir Path folder) throws IOException {
    site = new Site(folder);
    remote.start(InetAddress.getLoopbackAddress(), 0);
  }

  private void configure(String heading, String origin) throws IOException {
    String guide =
        Files.readString(Path.of("../docs/reference/provider-examples.md"))
            + Files.readString(Path.of("../docs/how-to/providers.md"));
    String example =
        YAML.matcher(guide.substring(guide.indexOf("### " + heading)))
            .results()
            .findFirst()
            .orElseThrow()
            .group(1);
    site.write(
        "winnow.yaml",
        "calendar: {zone: UTC, weekend: []}\n" + example.replaceFirst("https?://[^/]+", origin));
    site.environment.putAll(Map.of("ACCOUNT", "a1", "CUSTOMER", "c1"));
  }

  private String collect() {
    return site.withLedger()
        .winnow("collect", "--file", site.write("debts.json", DEBTS).toString(), "--embedded")
        .out();
  }

  /** {@code pages} gives the body for a look-up's path and query, or null for a 404. */
  private void serve(String heading, MockResponse firstReply, UnaryOperator<String> pages)
      throws IOException {
    remote.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            if (!isSigned.test(request)) {
              return Bank.reply(401, "");
            }
            if (request.getMethod().equals("POST")) {
              calls.add(Json.read(request.getBody().utf8()));
              return firstReply;
            }
            String page = pages.apply(request.getTarget());
            return page == null ? Bank.reply(404, "") : json(200, page);
          }
        });
    configure(heading, "http://127.0.0.1:" + remote.getPort());
  }

  private static MockResponse json(int status, String body) {
    return Bank.reply(status, body.replace('\'', '"'));
  }

  private String sent(String pointer) {
    return calls.get(0).at(pointer).asText();
  }

  private void assertOneFailed(String reason) {
    assertThat(collect()).contains("2 collected, 1 rejected", "9  inv-3  rejected  " + reason);
    assertThat(calls).hasSize(1);
    assertThat(looks).hasValue(2);
  }

  @Test
  void atlar() throws IOException {
    String batches = "/payments/v2beta/direct-debit-batches/";
    Map<String, String> results =
        Map.of(
            batches + "b7/results?limit=500",
                "{'items': [{'paymentId': 'p0', 'recordIndex': 0}, {'paymentId': 'p1', 'recordIndex': 1}], 'nextToken': 't2'}",
            batches + "b7/results?limit=500&token=t2",
                "{'items': [{'skipped': true, 'recordIndex': 2, 'errors': [{'code': 'account_not_found'}]}], 'nextToken': ''}");
    serve(
        "Atlar",
        json(201, "{'id': 'b7', 'status': 'CREATED'}"),
        target ->
            target.equals(batches + "external:" + sent("/externalId"))
                ? "{'id': 'b7', 'inputContent': {'recordCount': 3}, 'status': '"
                    + (looks.incrementAndGet() == 1 ? "PROCESSING" : "COMPLETED")
                    + "'}"
                : looks.get() < 2 ? null : results.get(target));

    assertOneFailed("account_not_found");
    assertThat(sent("/payments/0/amount/value")).isEqualTo("1990");
  }

  @Test
  void anAtlarBatchThatFailedAsAWholeIsNotCollected() throws IOException {
    configure("Atlar", "http://127.0.0.1:" + remote.getPort());
    String batch =
        site.write(
                "batch.json",
                "{\"id\": \"b7\", \"inputContent\": {\"recordCount\": 1}, \"status\": \"COMPLETED\"}")
            .toString();
    String failure =
        site.write("results.json", "{\"items\": [{\"errors\": [{\"error\": \"failed\"}]}]}")
            .toString();
    String created =
        site.write("created.json", "{\"id\": \"b7\", \"status\": \"CREATED\"}").toString();

    assertThat(site.winnow("check", "--reply", batch, "--reply", failure).out())
        .contains(
            "These 2 pages mean: nothing", "page 1 leads to b7/results", "page 2 is the last");
    assertThat(site.winnow("check", "--reply", created, "--status", "201").out())
        .contains("This reply means: submitted", "external:KEY", "only page, it means: submitted");
  }

  @Test
  void memoBank() throws IOException {
    HeldCertificate key = new HeldCertificate.Builder().rsa2048().build();
    site.write("memo.pem", key.privateKeyPkcs1Pem());
    site.environment.putAll(Map.of("THUMBPRINT", "t1", "MEMO_SECRET", "s1"));
    Set<String> nonces = ConcurrentHashMap.newKeySet();
    isSigned = request -> hasMemoToken(request, key.keyPair().getPublic(), nonces);
    String bulk = "/v2/collections/bulks/b7";
    serve(
        "Memo Bank",
        json(200, "{'id': 'b7', 'status': 'pending'}"),
        target -> {
          if (target.equals(bulk)) {
            return "{'id': 'b7', 'collections_total': 3, 'status': '"
                + (looks.incrementAndGet() == 1 ? "pending" : "completed")
                + "'}";
          }
          return Map.of(
                  bulk + "/collections?size=100",
                  "{'results': [{'status': 'scheduled'}, {'status': 'confirmed'}], 'next_page_token': 't2'}",
                  bulk + "/collections?size=100&page_token=t2",
                  "{'results': [{'status': 'failed', 'failure_code': 'invalid_mandate_iban', 'end_to_end_id': '"
                      + sent("/collections/2/end_to_end_id")
                      + "'}], 'next_page_token': null}")
              .get(target);
        });

    assertOneFailed("invalid_mandate_iban");

    Path pounds =
        site.write(
            "late.json",
            DEBTS
                .replace("inv-", "late-")
                .replace("5.00, \"currency\": \"EUR", "10, \"currency\": \"GBP"));
    String lastWeek = site.config().today().minusDays(7).toString();
    assertThat(
            site.winnow("collect", "--file", pounds.toString(), "--date", lastWeek, "--dry-run")
                .out())
        .contains(
            "7  late-2  invalid", "only euros", "\"scheduled_date\":\"" + site.config().today());
  }

  /** As Memo Bank's page on authentication asks, but for its limit of 5 seconds. */
  private static boolean hasMemoToken(RecordedRequest request, PublicKey key, Set<String> nonces) {
    String[] parts =
        request.getHeaders().get("Authorization").replace("Bearer ", "").split("\\.", -1);
    JsonNode header = Json.read(ByteString.decodeBase64(parts[0]).utf8());
    JsonNode claims = Json.read(ByteString.decodeBase64(parts[1]).utf8());
    String digest =
        request.getBodySize() == 0 ? null : request.getBody().sha256().base64Url().replace("=", "");
    try {
      Signature verifier = Signature.getInstance("SHA256withRSA");
      verifier.initVerify(key);
      verifier.update(ByteString.encodeUtf8(parts[0] + "." + parts[1]).toByteArray());
      return verifier.verify(ByteString.decodeBase64(parts[2]).toByteArray())
          && header.equals(
              Json.read("{\"alg\": \"RS256\", \"typ\": \"JWT\", \"x5t#S256\": \"t1\"}"))
          && claims.path("sub").asText().equals(request.getMethod() + " " + request.getTarget())
          && claims.path("aud").asText().equals("api.memo.bank")
          && claims.path("sec").asText().equals("s1")
          && Math.abs(claims.path("iat").asLong() - Instant.now().getEpochSecond()) < 600
          && nonces.add(claims.path("jti").asText())
          && (digest == null
              ? !claims.has("dig#S256")
              : claims.path("dig#S256").asText().equals(digest));
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  /**
   * The secret, the date, the nonce and the signature are those of a published example for Modulr.
   */
  @Test
  void modulrsHeaders() throws IOException {
    configure("Signed requests", "http://127.0.0.1:" + remote.getPort());
    site.environment.putAll(
        Map.of(
            "MODULR_KEY", "k1", "MODULR_SECRET", "NzAwZmIwMGQ0YTJiNDhkMzZjYzc3YjQ5OGQyYWMzOTI="));
    site.write(
        "winnow.yaml",
        Files.readString(site.folder.resolve("winnow.yaml"))
            .replace("$nonce", "\"28154b2-9c62b93cc22a-24c9e2-5536d7d\""));
    Endpoint provider = site.config().provider().endpoint(new Secrets());

    Request signed =
        provider
            .signer()
            .sign(
                new Request.Builder().url(provider.url()).build(),
                Instant.parse("2016-07-25T16:36:07Z"),
                new Secrets());

    assertThat(signed.header("Date")).isEqualTo("Mon, 25 Jul 2016 16:36:07 GMT");
    assertThat(signed.header("Authorization"))
        .isEqualTo(
            "Signature keyId=\"k1\",algorithm=\"hmac-sha1\",headers=\"date x-mod-nonce\",signature=\"WBMr%2FYdhysbmiIEkdTrf2hP7SfA%3D\"");
  }

  @Test
  void dwolla() throws IOException {
    String items = "/mass-payments/b7/items?status=failed&limit=100&offset=";
    IntFunction<String> failure =
        at ->
            "{'total': 2, '_embedded': {'items': [{'status': 'failed', 'metadata': {'debit_id': '"
                + sent("/items/" + at + "/metadata/debit_id")
                + "'}, '_embedded': {'errors': [{'code': 'Restricted'}]}}]}}";
    serve(
        "Dwolla",
        new MockResponse.Builder().code(201).addHeader("Location", "/mass-payments/b7").build(),
        target ->
            target.equals("/customers/c1/mass-payments?correlationId=" + sent("/correlationId"))
                ? "{'total': 1, '_embedded': {'mass-payments': [{'id': 'b7', 'status': '"
                    + (looks.incrementAndGet() == 1 ? "processing" : "complete")
                    + "'}]}}"
                : Map.of(items + 0, failure.apply(1), items + 1, failure.apply(2)).get(target));

    assertThat(collect())
        .contains(
            "1 collected, 2 rejected",
            "7  inv-2  rejected  Restricted",
            "9  inv-3  rejected  Restricted");
    assertThat(calls).hasSize(1);
  }

  @Test
  void theSandbox() throws IOException {
    try (Sandbox sandbox = new Sandbox(0, 0)) {
      configure("The sandbox", sandbox.url());
      assertThat(collect())
          .contains("2 collected, 1 rejected", "1  inv-1  rejected  account closed");
      assertThat(sandbox.summary()).isEqualTo(new Sandbox.Summary(2, 2, 0, 0));
    }
  }
}
