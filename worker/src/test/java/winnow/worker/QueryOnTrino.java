package winnow.worker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import okhttp3.Headers;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.lake.store.Store;
import winnow.testing.KafkaBroker;
import winnow.testing.Minio;
import winnow.testing.Trino;
import winnow.workflows.format.Json;

/**
 * Runs {@code schema.trino.sql} on a real Trino. That is slow to start, so the name keeps it out of
 * {@code mvn verify}. docs/how-to/lake.md has the command.
 */
class QueryOnTrino extends OnServer {
  private static Trino trino;
  private static String bucket;

  private final KafkaBroker kafka = KafkaBroker.shared();
  private final String topic = KafkaBroker.newName();

  @BeforeAll
  static void startTrino() throws IOException {
    assertThat(System.getenv("TRINO_PREFIX")).as("TRINO_PREFIX").isNotNull();
    bucket = Minio.newLocation();
    trino = new Trino(Path.of(System.getenv("TRINO_PREFIX")));
  }

  private static MockResponse schema(String fields) {
    String record = "{'type': 'record', 'name': 'Visit', 'fields': [" + fields + "]}";
    return new MockResponse(
        200, Headers.of(), Json.write(Map.of("schema", record.replace('\'', '"'))));
  }

  private void archive(int daysAgo, String hex) {
    long time = Instant.now().minus(Duration.ofDays(daysAgo)).toEpochMilli();
    byte[] value = HexFormat.of().parseHex(hex.replace(" ", ""));
    kafka.send(List.of(new ProducerRecord<>(topic, 0, time, null, value)));
    assertThat(site.winnow("archive", "--wait").code()).isZero();
  }

  private void runTheScript(String url) throws IOException {
    try (Store store = Store.at(url)) {
      trino.script(topic, store.read("schema.trino.sql").orElseThrow().text());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"s3", "folder"})
  void theScriptAddsTablesAndColumnsAndNewDatesNeedNoStep(String kind) throws IOException {
    String url = kind.equals("s3") ? bucket : site.folder.resolve("lake").toString();
    try (MockWebServer registry = new MockWebServer()) {
      registry.start(InetAddress.getLoopbackAddress(), 0);
      site.set("lake.url", url)
          .set("lake.every", "1000d")
          .set("lake.topics", topic + ".*")
          .set("lake.registry.url", "http://127.0.0.1:" + registry.getPort())
          .set("kafka", kafka.settings());
      kafka.create(topic, 1);
      kafka.create(topic + "-empty", 1);
      site.bank.due = "[1]";
      startWorker();
      workflows.result(workflows.daily(null));
      registry.enqueue(schema("{'name': 'select', 'type': 'string'}"));
      archive(2, "00 00000001 0241");
      trino.script(topic, "CREATE SCHEMA " + topic);
      runTheScript(url);

      registry.enqueue(
          schema(
              """
              {'name': 'at', 'type': {'type': 'long', 'logicalType': 'timestamp-millis'}},
              {'name': 'small', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2}},
              {'name': 'big', 'type': {'type': 'bytes', 'logicalType': 'decimal', 'precision': 20}},
              {'name': 'ratio', 'type': 'float'}"""));
      archive(1, "00 00000002 d00f 02fb 1200ffffffffffffffff 0000c03f");
      runTheScript(url);
      archive(0, "00 00000001 0242");
    }

    LocalDate today = site.config().today();
    String dates = " WHERE dt BETWEEN '" + today.minusDays(7) + "' AND '" + today.plusDays(7) + "'";
    assertThat(
            trino.rows(
                topic,
                "SELECT \"select\", at, small, big, ratio FROM topic_"
                    + topic
                    + dates
                    + " ORDER BY kafka_offset"))
        .containsExactly(
            "A null null null null",
            "null 1970-01-01 00:00:01.000 -0.05 18446744073709551615 1.5",
            "B null null null null");
    assertThat(trino.rows(topic, "SELECT * FROM topic_" + topic + dates)).hasSize(3);
    assertThat(trino.rows(topic, "SELECT * FROM topic_" + topic + "_empty" + dates)).isEmpty();
    assertThat(trino.rows(topic, "SELECT * FROM outcomes" + dates)).hasSize(1);
    assertThat(site.winnow("hold", "7", "--note", "disputed").code()).isZero();
    assertThat(site.winnow("archive", "--wait").code()).isZero();
    assertThat(trino.rows(topic, "SELECT note, acted_at = acted_at_utc FROM decisions" + dates))
        .containsExactly("disputed true");
  }
}
