package winnow.lake.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import winnow.lake.Lake;
import winnow.lake.store.LakeException;

/**
 * Release 0.2.0 wrote the lake in the resources. It copied two orders, claimed two more, and was
 * killed when it had written the first of that claim's two files.
 */
class EarlierLakeTest extends TopicCase {
  private static final Path WRITTEN = Path.of("src/test/resources/lakes/0.2.0");

  /** A broker picks its topics' IDs, so the copy takes this test's topic and its ID. */
  private void copyTheLake(String topicId) throws IOException {
    UnaryOperator<String> renamed =
        text -> text.replace("orders", topic).replaceAll("[0-9a-f]{32}", topicId);
    try (Stream<Path> files = Files.walk(WRITTEN)) {
      for (Path file : files.filter(Files::isRegularFile).toList()) {
        Path copy = folder.resolve(renamed.apply(WRITTEN.relativize(file).toString()));
        Files.createDirectories(copy.getParent());
        if (file.toString().endsWith(".json")) {
          Files.writeString(copy, renamed.apply(Files.readString(file)));
        } else {
          Files.copy(file, copy);
        }
      }
    }
  }

  private void sendOrder(int daysAfterMonday, String hex) {
    long time = day(daysAfterMonday).toEpochMilli();
    kafka.send(List.of(new ProducerRecord<>(topic, 0, time, null, HexFormat.of().parseHex(hex))));
  }

  @ParameterizedTest
  @ValueSource(booleans = {true, false})
  void itGoesOnWithEachRecordOnceAndItsColumnsTypes(boolean brokerGaveIds) throws IOException {
    kafka.create(topic, 1);
    for (int id = 1; id <= 4; id++) {
      sendOrder(-(id % 2), "080" + id + "1202083c");
    }
    sendOrder(0, "0805 1202083c 1807 22020878".replace(" ", ""));
    try (Lake lake = lake(step -> {})) {
      copyTheLake(brokerGaveIds ? lake.kafka().describe(topic).id() : KafkaTopics.NO_ID);
    }
    messages =
        Map.of(
            topic,
            Orders.withFields(
                Orders.field(1, "id", "UINT64")
                    + Orders.field(2, "placed", Orders.TIMESTAMP)
                    + Orders.field(3, "buyer", "UINT64")
                    + Orders.field(4, "paid", Orders.TIMESTAMP)));
    now = day(1);

    assertThat(pass().losses()).isEmpty();

    assertThat(query("SELECT kafka_offset, id::INT, buyer, epoch_ms(paid) FROM $table ORDER BY 1"))
        .containsExactly(
            "0 1 null null", "1 2 null null", "2 3 null null", "3 4 0 null", "4 5 7 120000");
    assertThat(query("SELECT DISTINCT placed FROM $table"))
        .containsExactly("\"1970-01-01T00:01:00Z\"");
    assertThat(
            query(
                "SELECT DISTINCT name, precision, scale FROM parquet_schema('%s/*/*.parquet') WHERE name IN ('id', 'buyer') ORDER BY 1"
                    .formatted(table())))
        .containsExactly("buyer 20 0", "id 38 18");
    assertThat(dataset().columns())
        .map(column -> column.name() + " " + column.type())
        .endsWith("id DECIMAL(38,18)", "placed STRING", "buyer DECIMAL(20,0)", "paid TIMESTAMP");
    assertManifestsCountTheirRows();
    assertThat(manifest("2027-01-04")).extracting("complete", "lost").containsExactly(true, false);
  }

  @Test
  void aBrokerThatStillGivesNoIdsIsRefused() {
    assertThatThrownBy(
            () -> KafkaTopics.Description.of(new TopicDescription("orders", false, List.of())))
        .isInstanceOf(LakeException.class)
        .hasMessageContainingAll("orders no ID", "2.8 or later");
  }
}
