package winnow.config;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyPairGenerator;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import okhttp3.tls.HeldCertificate;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.calendar.BusinessCalendar;
import winnow.entry.AmountUnit;
import winnow.http.Secrets;
import winnow.ledger.Binding;
import winnow.ledger.Policy;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.testing.Site;
import winnow.workflows.format.Json;

class ConfigTest {
  private static final String SECRET = "s3cr3t-value";

  @AutoClose Site site;

  @BeforeEach
  void setUp(@TempDir Path folder) {
    site = new Site(folder);
  }

  private String refusal() {
    Site.Ran check = site.winnow("check");
    assertThat(check.code()).as(check.out() + check.err()).isEqualTo(2);
    assertThat(check.err())
        .contains(site.folder.resolve("winnow.yaml").toString())
        .hasLineCount(1)
        .doesNotContain(SECRET, "Exception");
    return check.err();
  }

  @Test
  void aUrlAndAZoneAreEnough() {
    site.write(
        "winnow.yaml", "provider: {url: 'http://127.0.0.1:1/'}\ncalendar: {zone: asia/singapore}");
    Config config = site.config();

    assertThat(config.policy())
        .isEqualTo(
            new Policy(
                new BusinessCalendar(
                    ZoneId.of("Asia/Singapore"),
                    Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY),
                    Set.of(),
                    BusinessCalendar.Hours.ALL_DAY,
                    0),
                500,
                Duration.ofSeconds(30),
                Duration.ofHours(1),
                5,
                null,
                List.of(),
                null,
                AmountUnit.MAJOR,
                ReviewLimits.DEFAULT,
                config.policy().binding(),
                RetryPolicy.NONE));
    assertThat(config.policy().binding().get())
        .isEqualTo(new Binding("default", "collections", "Asia/Singapore", "http://127.0.0.1:1"));
    assertThat(config.taskQueue()).isEqualTo("collections");
    assertThat(config.provider().concurrency()).isEqualTo(4);
    assertThat(config.ledgerUrl()).isEqualTo("jdbc:sqlite:" + site.folder.resolve("winnow.db"));
    assertThat(config.source()).isEmpty();
    assertThat(config.listen()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "provider.",
        "provider.reply.",
        "provider.lookup.",
        "provider.idempotency.",
        "provider.oauth2.",
        "provider.tls.",
        "source.",
        "source.oauth2.",
        "source.tls.",
        "ids.",
        "calendar.",
        "schedule.",
        "ledger.",
        "monitoring."
      })
  void anUnknownKeyIsNamedAtEveryLevel(String section) {
    site.set(section + "tokn", SECRET);

    assertThat(refusal()).contains(": " + section + "tokn is not a known key. Known there: ");
  }

  @ParameterizedTest
  @ValueSource(strings = {"provider", "source"})
  void twoWaysToAuthoriseAreRefused(String section) {
    site.set(section + ".headers.authorization", SECRET)
        .set(section + ".oauth2.client_id", "winnow");

    assertThat(refusal()).contains(section + ".oauth2 and an Authorization header are both set");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      task_queue            | "a b"                  | cannot be "a b"
      provider              | "x"                    | must hold keys and values
      provider.url          |                        | is required
      provider.url          | "ftp://s3cr3t-value"   | must be an http or https URL
      provider.url          | "http://a:s3cr3t-value@127.0.0.1/" | no user or password
      provider.url          | "${UNSET}"             | variable UNSET, which is not set
      provider.url          | "${A:-s3cr3t-value}"   | is not ${NAME}
      provider.batch_size   | 10001                  | from 1 to 10,000
      provider.batch_size   | [1]                    | must be one value
      provider.concurrency  | 0                      | cannot be "0"
      provider.pause_after  | -1                     | cannot be "-1"
      provider.timeout      | 30                     | such as 500ms
      provider.timeout      | "2h"                   | limit of 1h
      provider.give_up_after | "0s"                  | above zero
      provider.headers      | {"Key": "s3cr3t-value\\nx"} | .Key must be
      provider.reply        | {"submitted": "true"}  | .submitted needs provider.lookup
      provider.lookup       | {"reply": {"accepted": "true"}} | .url is required
      provider.lookup       | {"url": "$key"}        | .reply.accepted is required
      provider.lookup       | {"url": "$key", "reply": {"rejected": "empty"}} | .reply.others is required
      provider.idempotency  | {"header": "Key"}      | .window is required
      provider.idempotency  | {"window": "1h"}       | would charge twice
      provider.oauth2       | {"client_secret": "s3cr3t-value"} | .token_url is required
      provider.oauth2       | {"params": {"grant_type": "password"}} | .params.grant_type is a field that Winnow sends
      provider.oauth2       | {"token_url": "http://127.0.0.1:1/", "client_id": "a", "client_secret": "b", "auth": "post"} | basic or body
      provider.tls          | {"ca": "none.pem"}     | none.pem does not exist
      provider.tls          | {"ca": "winnow.yaml"}  | PEM certificates
      provider.tls          | {"keystore": "winnow.yaml", "password": "s3cr3t-value"} | PKCS #12
      provider.tls          | {"password": "s3cr3t-value"} | .keystore is required
      provider.request      | "{a: "                 | it is not jq
      provider.reply        | {"rejected": ".a"}     | .others is required
      provider.reply.others | "maybe"                | not_charged or charged
      source.entries        | ".["                   | it is not jq
      ids.pattern           | "(a"                   | cannot be "(a"
      calendar.zone         |                        | is required
      calendar.zone         | "+08:00"               | a time zone's name
      calendar.weekend      | "sunday"               | must be a list
      calendar.weekend      | ["sabbath"]            | cannot be "sabbath"
      calendar.weekend      | ["monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday"] | no business day
      calendar.holidays     | ["01/02/2027"]         | cannot be "01/02/2027"
      calendar.holidays     | ["2027-02-30"]         | is not a date
      calendar.ics          | ["none.ics"]           | none.ics does not exist
      calendar.ics          | ["winnow.yaml"]        | BEGIN:VCALENDAR
      calendar.hours        | "22:00-06:00"          | within one day
      schedule.cron         | "daily"                | five fields
      ledger.url            | "jdbc:sqlite::memory:" | must be jdbc:sqlite:FILE
      ledger.url            | "postgres://a:s3cr3t-value@127.0.0.1/" | jdbc:postgresql://HOST
      monitoring.listen     | 9464                   | a host and a port
      monitoring.listen     | "127.0.0.1:99999"      | out of range
      notify                | {"url": "x"}           | must be a list
      notify                | [{"uri": "x"}]         | [0].uri is not a known key
      notify                | [{"url": "http://127.0.0.1:1/"}] | [0].secret is required
      notify                | [{"url": "http://127.0.0.1:1/", "secret": "s3cr3t-value"}] | whsec_
      notify                | [{"url": "http://127.0.0.1:1/", "secret": "whsec_c2VjcmV0c2VjcmV0c2VjcmV0c2VjcmU="}] | at least 24 bytes
      notify                | [{"url": "x", "events": ["done"]}] | one of batch.finished
      notify                | [{"url": "x", "events": []}] | would get nothing
      notify                | [{"url": "x"}, {"url": "x"}] | one url or topic twice
      """)
  void aBadValueIsRefusedInOneLineThatNamesItsKey(String key, String value, String why) {
    site.set(key, value == null ? null : Json.read(value));

    assertThat(refusal()).contains(": " + key, why);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "a: 1~b: s3cr3t-value: x | line 2: this is not YAML",
        "ledger: {}~ledger: {} | duplicate key ledger",
        "- a | must hold keys and values",
        "# nothing | provider.url is required"
      })
  void aFileThatIsNoConfigurationIsRefusedWithoutQuotingIt(String text, String why) {
    site.write("winnow.yaml", text.replace('~', '\n'));

    assertThat(refusal()).contains(why);
  }

  @Test
  void aVariableIsPutInAsItStandsAndNeverReadAsYaml() {
    site.environment.putAll(Map.of("TOKEN", "a$1: #${X}\\", "SIZE", "7"));
    site.set("provider.headers.Authorization", "Bearer ${TOKEN}")
        .set("provider.batch_size", "${SIZE}");

    assertThat(site.config().provider().endpoint(new Secrets()).headers().get("Authorization"))
        .isEqualTo("Bearer a$1: #${X}\\");
    assertThat(site.config().policy().batchSize()).isEqualTo(7);
  }

  @Test
  void aCommandNeedsOnlyTheSecretsThatItUses() {
    site.set("provider.headers.Authorization", "${PROVIDER_TOKEN}")
        .set("source.headers.Key", "${SOURCE_KEY}")
        .set("notify", List.of(Map.of("url", "${HOOK}", "secret", "${HOOK_SECRET}")));

    assertThat(Stream.of("status", "collect 1 --dry-run", "hold 1", "pause", "resume"))
        .allSatisfy(command -> assertThat(site.winnow(command.split(" ", -1)).code()).isZero());
    assertThat(site.winnow("daily", "--dry-run").err())
        .contains("source.headers.Key needs the environment variable SOURCE_KEY");
    assertThat(site.withLedger().winnow("collect", "1", "--embedded").err())
        .contains("PROVIDER_TOKEN");
    assertThat(site.bank.calls).isEmpty();
  }

  @Test
  void pathsAreRelativeToTheFile() {
    site.write(
        "bank.ics",
        "BEGIN:VCALENDAR\nBEGIN:VEVENT\nDTSTART;VALUE=DATE:20270809\nEND:VEVENT\nEND:VCALENDAR");
    site.set("calendar.ics", List.of("bank.ics")).set("ledger.url", "jdbc:sqlite:data/../money.db");

    assertThat(site.config().calendar().holidays()).containsExactly(LocalDate.parse("2027-08-09"));
    assertThat(site.config().ledgerUrl())
        .isEqualTo("jdbc:sqlite:" + site.folder.resolve("money.db"));
  }

  @Test
  void theDeployedConfigurationLoadsAndItsCallsFitTheStopGracePeriod() throws IOException {
    Config config =
        Config.load(
            Path.of("../deploy/config/winnow.yaml"), Map.of("CALENDAR_ZONE", "UTC"), site.clock);
    Matcher grace =
        Pattern.compile("stop_grace_period: (\\w+)")
            .matcher(Files.readString(Path.of("../deploy/compose.yaml")));

    assertThat(grace.find()).isTrue();
    assertThat(Section.duration(grace.group(1)))
        .isGreaterThan(config.policy().timeout().plusSeconds(20));
  }

  @ParameterizedTest
  @CsvSource(
      delimiterString = "=>",
      quoteCharacter = '`',
      textBlock =
          """
      source: {url: "jdbc:sqlite:a.db"}                                    => source.query is required
      source: {url: "http://127.0.0.1:1", query: SELECT 1}                  => source.url must be a JDBC URL
      source: {url: "jdbc:sqlite:a.db", query: SELECT 1, next: .a}         => source.next is not a known key
      source: {url: "jdbc:nosuch:scott/s3cr3t-value@db", query: SELECT 1}  => WINNOW_CLASSPATH
      source: {url: "jdbc:postgresql://127.0.0.1:b/c?password=s3cr3t-value", query: SELECT 1} => source.url must be jdbc:postgresql://HOST
      source: {url: "http://127.0.0.1:1", confirm: maybe}                   => true or false
      source: {url: "http://127.0.0.1:1", sign: {secret: s3cr3t-value}}     => source.sign.headers is required
      source: {url: "http://127.0.0.1:1", sign: {headers: md5}}             => md5/0 does not exist
      source: {url: "http://127.0.0.1:1", sign: {headers: "{}", key: none.pem}}     => none.pem does not exist
      source: {url: "http://127.0.0.1:1", sign: {headers: "{}", key: winnow.yaml}}  => has none that can be read
      source: {url: "http://127.0.0.1:1", sign: {headers: "{}", key: "-----BEGIN s3cr3t-value"}} => holds the key itself
      retries: {reasons: [R01, md06], after: [3d]}                         => the customer refused the debit
      """)
  void aSourceASignatureOrARetryThatCannotWorkIsRefused(String section, String why) {
    site.write(
        "winnow.yaml", "provider: {url: 'http://127.0.0.1:1/'}\ncalendar: {zone: UTC}\n" + section);

    assertThat(refusal()).contains(why);
  }

  @Test
  void aSigningKeyMayFollowACertificateAndMustBeStrongEnough() throws GeneralSecurityException {
    site.set("provider.sign.headers", "{}").set("provider.sign.key", "key.pem");
    HeldCertificate good = new HeldCertificate.Builder().ecdsa256().build();
    site.write(
        "key.pem",
        "\uFEFF" + (good.certificatePem() + good.privateKeyPkcs8Pem()).replace("\n", "\r\n"));
    assertThat(site.config().provider().endpoint(new Secrets()).signer()).isNotNull();

    KeyPairGenerator weak = KeyPairGenerator.getInstance("RSA");
    weak.initialize(1024);
    site.write(
        "key.pem",
        new HeldCertificate.Builder().keyPair(weak.generateKeyPair()).build().privateKeyPkcs8Pem());
    assertThat(refusal()).contains("provider.sign.key must be an RSA key of at least 2,048 bits");
  }
}
