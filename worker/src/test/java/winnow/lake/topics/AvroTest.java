package winnow.lake.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.net.InetAddress;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import mockwebserver3.Dispatcher;
import mockwebserver3.MockResponse;
import mockwebserver3.MockWebServer;
import mockwebserver3.RecordedRequest;
import okhttp3.Headers;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.http.Endpoint;
import winnow.lake.Lake;
import winnow.lake.store.LakeException;
import winnow.lake.table.Catalog;
import winnow.workflows.format.Json;

/**
 * Values are written out in hexadecimal, so that no Avro encoder agrees with the decoder's
 * mistakes.
 */
class AvroTest extends TopicCase {
  private final MockWebServer server = new MockWebServer();
  private final Map<String, Object> answers = new ConcurrentHashMap<>();
  private volatile int outage;

  @BeforeEach
  void startTheRegistry() throws IOException {
    server.setDispatcher(
        new Dispatcher() {
          @Override
          public MockResponse dispatch(RecordedRequest request) {
            Object found = answers.get(request.getTarget().replaceFirst("^/registry", ""));
            if (outage != 0 || !"key".equals(request.getHeaders().get("X-Api-Key"))) {
              return new MockResponse(outage == 0 ? 401 : outage, Headers.of(), "<html>No</html>");
            }
            return found == null
                ? new MockResponse(404, Headers.of(), "{\"error_code\": 40403}")
                : new MockResponse(200, Headers.of(), Json.write(found));
          }
        });
    server.start(InetAddress.getLoopbackAddress(), 0);
    registry =
        new Endpoint(
            "http://127.0.0.1:" + server.getPort() + "/registry/",
            Headers.of("X-Api-Key", "key"),
            null,
            null,
            null);
    kafka.create(topic, 1);
  }

  @AfterEach
  void stopTheRegistry() {
    server.close();
  }

  private static String record(String name, String... fields) {
    return "{'type': 'record', 'name': '%s', 'fields': [%s]}"
        .formatted(name, String.join(",", fields))
        .replace('\'', '"');
  }

  private static String field(String name, String type) {
    return "{'name': '" + name + "', 'type': " + type + "}";
  }

  private void register(int id, String... fields) {
    answers.put("/schemas/ids/" + id, Map.of("schema", record("Visit", fields)));
  }

  private static String framed(int id, String hex) {
    return "00%08x%s".formatted(id, hex);
  }

  private static String hex(String text) {
    return HexFormat.of().formatHex(text.getBytes(UTF_8));
  }

  private List<String> decodedColumns() {
    return dataset().columns().stream()
        .map(column -> column.name() + " " + column.type())
        .dropWhile(column -> !column.startsWith("decode_error"))
        .skip(1)
        .toList();
  }

  @Test
  void eachTopLevelFieldIsATypedColumn() {
    register(
        1,
        field("city", "['null', {'type': 'string', 'java-class': 'com.example.City'}]"),
        field("n", "'int'"),
        field("ok", "'boolean'"),
        field("ratio", "'double'"),
        field("raw", "'bytes'"),
        field("state", "{'type': 'enum', 'name': 'State', 'symbols': ['NEW', 'PAID']}"),
        field("seen", "{'type': 'long', 'logicalType': 'timestamp-micros'}"),
        field("born", "{'type': 'int', 'logicalType': 'date'}"),
        field("price", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 9, 'scale': 2}"),
        field(
            "tags",
            "{'type': 'array', 'items': " + record("Tag", field("t", "['null', 'long']")) + "}"),
        field("either", "['int', 'string']"));
    sendHex(
        framed(1, "02 0241 03 01 000000000000f83f 02ff 02 a01f 02 02fb 02 0206 00 02 0242"),
        framed(1, "00 00 00 0000000000000000 00 00 00 00 0200 00 00 02"));

    pass();

    assertThat(
            query(
                "SELECT city, n, ok, ratio, hex(raw), state, epoch_us(seen), born, price, tags, either, value, decode_error FROM $table ORDER BY kafka_offset"))
        .containsExactly(
            "A -2 true 1.5 FF PAID 2000 1970-01-02 -0.05 [{\"t\": 3}] \"B\" null null",
            "null 0 false 0.0  NEW 0 1970-01-01 0.00 [] 1 null null");
    assertThat(decodedColumns()).contains("seen TIMESTAMP", "born DATE", "price DECIMAL(9,2)");
  }

  @Test
  void newFieldsAndNewTypesGetNewColumnsEvenWithinOneFile() {
    register(1, field("cents", "'int'"));
    register(2, field("cents", "['null', 'int']"), field("it\\u0027s; dt", "'int'"));
    register(3, field("cents", "'string'"));
    sendHex(framed(1, "32"), framed(2, "02 04 06"), framed(3, "0241"), framed(1, "08"));

    pass();

    assertThat(query("SELECT cents, it_s__dt, cents_2, value FROM $table ORDER BY kafka_offset"))
        .containsExactly(
            "25 null null null", "2 3 null null", "null null A null", "4 null null null");
    assertThat(manifest("2027-01-04").files()).isEqualTo(1);
    assertThat(folder.resolve("schema.sql")).content().contains("'The Avro field it_s__dt (int)'");
    assertThat(folder.resolve("schema.trino.sql"))
        .content()
        .contains("ADD COLUMN IF NOT EXISTS \"cents_2\" VARCHAR")
        .doesNotContain("DROP");
  }

  @Test
  void aUnionOfReferredRecordsHasTheFieldsOfEach() {
    answers.put(
        "/subjects/a%2Fb/versions/1", Map.of("schema", record("Sale", field("n", "'int'"))));
    answers.put(
        "/subjects/c/versions/2", Map.of("schema", record("Refund", field("why", "'string'"))));
    answers.put(
        "/schemas/ids/1",
        Map.of(
            "schema",
            "[\"Sale\", \"Refund\"]",
            "references",
            List.of(Map.of("subject", "a/b", "version", 1), Map.of("subject", "c", "version", 2))));
    answers.put("/schemas/ids/2", Map.of("schema", "\"string\""));
    sendHex(framed(1, "00 02"), framed(1, "02 0241"), framed(2, "0242"));

    pass();

    assertThat(query("SELECT n, why, value_2, decode_error FROM $table ORDER BY kafka_offset"))
        .containsExactly("1 null null null", "null A null null", "null null B null");
  }

  @Test
  void aValueThatCannotBeDecodedIsKeptAndStopsNothing() {
    register(1, field("text", "'string'"));
    register(2, field("next", "['null', 'Visit']"));
    register(3, field("nulls", "{'type': 'array', 'items': 'null'}"));
    register(4, field("at", "{'type': 'long', 'logicalType': 'timestamp-millis'}"));
    register(7, field("huge", "{'type': 'fixed', 'name': 'Huge', 'size': 2000000000}"));
    register(5, field("what", "'nonsense'"));
    register(6, field("price", "{'type': 'bytes', 'logicalType': 'decimal', 'precision': 2}"));
    sendHex(
        framed(9, "0241"),
        framed(-1, "0241"),
        framed(1, "0441"),
        framed(1, "024141"),
        framed(1, "80fcffff0f"),
        framed(2, "02".repeat(500_000) + "00"),
        framed(3, "80fcffff0f 00"),
        framed(3, "80897a 00"),
        framed(7, "00"),
        framed(4, "feffffffffffffffff01"),
        framed(5, "00"),
        framed(6, "047fff"),
        framed(1, "0241"));

    pass();

    assertThat(query("SELECT kafka_offset, text FROM $table WHERE decode_error IS NULL"))
        .containsExactly("12 A");
    assertThat(
            query(
                "SELECT count(kafka_value), first(decode_error ORDER BY kafka_offset) FROM $table"))
        .containsExactly("13 The registry has no schema with the ID 9.");
  }

  @Test
  void jsonIsInValueWithOrWithoutFraming() {
    answers.put("/schemas/ids/1", Map.of("schemaType", "JSON", "schema", "{}"));
    sendHex(framed(1, hex("{\"n\": 1}")), hex("{\"n\": 2}"), null);

    pass();

    assertThat(query("SELECT value, decode_error FROM $table ORDER BY kafka_offset"))
        .containsExactly("{\"n\": 1} null", "{\"n\": 2} null", "null null");
  }

  /**
   * A 404 that is not the registry's own comes from a wrong URL, and says nothing of the schema.
   */
  @ParameterizedTest
  @ValueSource(ints = {503, 404, 200})
  void aRegistryThatIsDownDelaysTheTopic(int status) {
    register(1, field("n", "'int'"));
    sendHex(framed(1, "02"));
    outage = status;
    assertThatThrownBy(this::pass)
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("schema registry", "HTTP " + status);
    try (Lake lake = lake(step -> {})) {
      assertThatThrownBy(lake::check)
          .isInstanceOf(LakeException.class)
          .hasMessageContaining("schema registry");
      outage = 0;
      assertThat(lake.check()).endsWith("matching topics in Kafka: 1");
    }

    pass();

    assertThat(query("SELECT n, decode_error FROM $table")).containsExactly("1 null");
    registry = null;
    assertThatThrownBy(this::pass).hasMessageContaining("Put lake.registry back");
  }

  @Test
  void aDryRunShowsTheColumnsAndSavesNone() {
    register(1, field("n", "'int'"));
    sendHex(framed(1, "02"));
    try (Lake lake = lake(step -> {})) {
      TopicTable table = lake.table(lake.withTopics(Catalog.EMPTY, List.of(topic)), topic);

      assertThat(TopicSample.of(lake.kafka(), topic, table, 1).get(0)).containsEntry("n", 1);
      assertThat(folder).isEmptyDirectory();
    }
  }
}
