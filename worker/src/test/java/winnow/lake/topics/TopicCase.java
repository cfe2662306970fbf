package winnow.lake.topics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.io.TempDir;
import winnow.http.Endpoint;
import winnow.kafka.KafkaClients;
import winnow.lake.Datasets;
import winnow.lake.Lake;
import winnow.lake.LakeSettings;
import winnow.lake.store.JsonFile;
import winnow.lake.store.Store;
import winnow.lake.table.Catalog;
import winnow.testing.Duck;
import winnow.testing.KafkaBroker;
import winnow.testing.WatchedStore;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.ArchiveResult.Source;
import winnow.workflows.activity.ArchiveActivities.PartitionGoal;
import winnow.workflows.activity.ArchiveActivities.Started;

/** A topic of a test's own on the real broker, a lake in a folder, and passes without Temporal. */
abstract class TopicCase {
  /** 20:00 in Singapore. */
  static final Instant MONDAY = Instant.parse("2027-01-04T12:00:00Z");

  final KafkaBroker kafka = KafkaBroker.shared();
  String topic = KafkaBroker.newName();
  Instant now = MONDAY;
  ZoneId zone = ZoneId.of("Asia/Singapore");
  Map<String, ProtobufMessage> messages = Map.of();
  Endpoint registry;
  Duration grace = Duration.ofHours(1);
  Duration keep;
  Predicate<Loss> acknowledged = loss -> false;
  Map<String, String> kafkaSettings = Map.of("bootstrap.servers", kafka.address);
  long rangeBytes = 1 << 20;
  @TempDir Path folder;

  static Instant day(int afterMonday) {
    return MONDAY.plus(Duration.ofDays(afterMonday));
  }

  Lake lake(Consumer<String> aroundWrite) {
    KafkaClients clients = new KafkaClients(kafkaSettings);
    return new Lake(
        new LakeSettings(
            folder.toString(),
            Duration.ofHours(1),
            zone,
            new LakeSettings.Topics(
                clients, Pattern.compile(topic + ".*"), messages, registry, grace, keep)),
        new WatchedStore(Store.at(folder.toString()), aroundWrite),
        Clock.fixed(now, zone),
        rangeBytes);
  }

  @CanIgnoreReturnValue
  Source pass() {
    return pass(step -> {});
  }

  /** The steps that the workflow takes for one topic. */
  @CanIgnoreReturnValue
  Source pass(Consumer<String> aroundWrite) {
    try (Lake lake = lake(aroundWrite)) {
      Catalog.file(lake.store())
          .update(Catalog.EMPTY, known -> lake.withTopics(known, List.of(topic)));
      TopicArchive archive = lake.archiveOf(topic, acknowledged, () -> {});
      Started started = archive.start(now);
      Source result = started.soFar();
      for (int partition : started.partitions()) {
        PartitionGoal partitionGoal =
            new PartitionGoal(
                topic,
                started.goal().topicId(),
                partition,
                started.goal().endOffsets().get(partition));
        result = result.then(archive.copy(partitionGoal, Instant.MAX).source());
      }
      return started.goal() == null ? result : result.then(archive.finish(started.goal(), now));
    }
  }

  void sendHex(String... values) {
    kafka.send(
        Stream.of(values)
            .map(hex -> hex == null ? null : HexFormat.of().parseHex(hex.replace(" ", "")))
            .map(
                value ->
                    new ProducerRecord<byte[], byte[]>(
                        topic, 0, MONDAY.toEpochMilli(), null, value))
            .toList());
  }

  Datasets.Dataset dataset() {
    try (Lake lake = lake(step -> {})) {
      return new Datasets(lake, Set.of(), LocalDate.ofInstant(now, zone)).list().get(0);
    }
  }

  Path table() {
    return folder.resolve("topics/" + topic);
  }

  List<String> query(String sql) {
    return Duck.rows(table(), sql);
  }

  List<String> values() {
    return query("SELECT value FROM $table ORDER BY value");
  }

  TopicManifest manifest(String date) {
    return new JsonFile<>(
            Store.at(table().toString()), "dt=" + date + "/_manifest.json", TopicManifest.class)
        .read()
        .orElseThrow();
  }

  void assertManifestsCountTheirRows() {
    for (String row : query("SELECT dt, count(*) FROM $table GROUP BY dt")) {
      String date = row.substring(0, row.indexOf(' '));
      assertThat(date + " " + manifest(date).rows()).isEqualTo(row);
    }
  }

  /** What a test throws to end a pass as a killed worker would. */
  static final class Killed extends RuntimeException {}

  void passUntil(String step) {
    assertThatThrownBy(
            () ->
                pass(
                    reached -> {
                      if (reached.matches(step)) {
                        throw new Killed();
                      }
                    }))
        .isInstanceOf(Killed.class);
  }
}
