package winnow.lake.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.NewPartitions;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import winnow.kafka.KafkaClients;
import winnow.lake.Lake;
import winnow.testing.KafkaBroker;

class TopicArchiveTest extends TopicCase {
  @BeforeEach
  void createTopic() {
    kafka.create(topic, 1);
  }

  @Test
  void eachKindOfRecordGetsItsColumnsAndItsDate() {
    long halfPastMidnight = Instant.parse("2027-01-04T16:30:00.123Z").toEpochMilli();
    ProducerRecord<byte[], byte[]> withHeaders =
        new ProducerRecord<>(topic, 0, halfPastMidnight, "k".getBytes(UTF_8), "é".getBytes(UTF_8));
    withHeaders.headers().add("h", "x".getBytes(UTF_8)).add("h", new byte[] {-1}).add("none", null);
    kafka.send(
        List.of(
            KafkaBroker.record(topic, 0, MONDAY, ""),
            withHeaders,
            new ProducerRecord<>(topic, 0, 5L, null, new byte[] {-1, -2}),
            new ProducerRecord<>(topic, 0, Long.MAX_VALUE, "gone".getBytes(UTF_8), (byte[]) null)));

    pass();

    assertThat(
            query(
                "SELECT dt, epoch_ms(kafka_timestamp), decode(kafka_key), value, hex(kafka_value), kafka_headers FROM $table ORDER BY kafka_offset"))
        .containsExactly(
            "2027-01-04 " + MONDAY.toEpochMilli() + " null  null []",
            "2027-01-05 "
                + halfPastMidnight
                + " k é null [{\"key\":\"h\",\"value\":\"x\"},{\"key\":\"h\",\"value_base64\":\"/w==\"},{\"key\":\"none\",\"value\":null}]",
            "1970-01-01 5 null null FFFE []",
            "1970-01-01 null gone null null []");
  }

  @Test
  void aDayIsCompleteOnceAPassThatBeganAfterItsGraceHasCopiedEverything() {
    kafka.send(topic, 0, day(-3), "old");
    kafka.send(topic, 0, MONDAY, "a");
    pass();
    assertThat(manifest("2027-01-01"))
        .matches(TopicManifest::complete)
        .matches(old -> !old.onTime());
    assertThat(manifest("2027-01-04").complete()).isFalse();

    now = Instant.parse("2027-01-04T16:59:59Z");
    pass();
    assertThat(manifest("2027-01-04").complete()).as("within the hour of grace").isFalse();

    now = Instant.parse("2027-01-04T19:00:00Z");
    pass();
    assertThat(manifest("2027-01-04"))
        .matches(TopicManifest::complete)
        .matches(TopicManifest::onTime);

    now = day(2);
    kafka.send(topic, 0, MONDAY, "late");
    pass();
    assertThat(manifest("2027-01-04"))
        .extracting("rows", "lateRows", "complete", "onTime")
        .containsExactly(2L, 1L, true, true);
    assertThat(manifest("2027-01-05")).extracting("rows", "complete").containsExactly(0L, true);
  }

  @Test
  void anOpenTransactionKeepsADayOpenAndAnAbortedOneIsNeverCopied() {
    kafka.send(topic, 0, day(-1), "before");
    try (KafkaProducer<byte[], byte[]> producer =
        kafka.producer(Map.of("transactional.id", topic))) {
      producer.initTransactions();
      producer.beginTransaction();
      KafkaBroker.answer(producer.send(KafkaBroker.record(topic, 0, day(-1), "committed")));
      kafka.send(topic, 0, day(-1), "behind it");

      assertThat(pass().lag()).isEqualTo(2);
      assertThat(values()).containsExactly("before");
      assertThat(manifest("2027-01-03").complete()).isFalse();

      producer.commitTransaction();
      producer.beginTransaction();
      KafkaBroker.answer(producer.send(KafkaBroker.record(topic, 0, day(-1), "aborted")));
      producer.abortTransaction();
    }

    await().until(() -> pass().lag() == 0);
    assertThat(values()).containsExactly("before", "behind it", "committed");
    assertThat(manifest("2027-01-03").complete()).isTrue();
  }

  @Test
  void recordsThatKafkaDeletedAreALossOnlyOnceTheLakeKnowsTheTopic() {
    kafka.send(topic, 0, MONDAY, "too early", "a");
    kafka.deleteBefore(topic, 0, 1);
    assertThat(pass().losses()).isEmpty();

    KafkaBroker.answer(
        kafka.admin.createPartitions(Map.of(topic, NewPartitions.increaseTo(2))).all());
    kafka.awaitPartitions(topic, 2);
    try (KafkaProducer<byte[], byte[]> producer = kafka.producer(Map.of())) {
      Stream.of("lost", "lost too", "b")
          .forEach(
              value ->
                  KafkaBroker.answer(producer.send(KafkaBroker.record(topic, 1, MONDAY, value))));
    }
    kafka.deleteBefore(topic, 1, 2);
    pass();

    assertThat(pass().losses())
        .singleElement()
        .asString()
        .contains("offsets 0 to 1 of the topic " + topic + ", partition 1");
    assertThat(values()).containsExactly("a", "b");
  }

  @Test
  void aTopicThatIsMadeAnewIsCopiedBesideTheOldOneAndReported() {
    kafka.send(topic, 0, MONDAY, "old");
    passUntil("after .*parquet");
    kafka.delete(topic);
    kafka.create(topic, 1);
    try (KafkaProducer<byte[], byte[]> producer = kafka.producer(Map.of())) {
      KafkaBroker.answer(producer.send(KafkaBroker.record(topic, 0, MONDAY, "new")));
    }

    assertThat(pass().losses()).singleElement().asString().contains("made anew");
    assertThat(query("SELECT value, kafka_offset FROM $table ORDER BY 1"))
        .containsExactly("new 0", "old 0");
    assertManifestsCountTheirRows();
  }

  @Test
  void aConsumerGoesOnToOtherTopicsButNeverBackToOne() {
    try (Consumers consumers = new Consumers(new KafkaClients(kafkaSettings))) {
      List<Consumers.Lent> lent = new ArrayList<>();
      for (String name : List.of("a", "b", "a")) {
        lent.add(0, consumers.lendFor(name));
        consumers.takeBack(lent.get(0));
      }

      assertThat(lent.get(1)).isSameAs(lent.get(2)).isNotSameAs(lent.get(0));
    }
  }

  @Test
  void progressThatWasDeletedStopsTheTopicInsteadOfDoublingIt() throws IOException {
    kafka.send(topic, 0, MONDAY, "a");
    pass();
    try (Stream<Path> files = Files.walk(folder.resolve("_winnow"))) {
      Files.delete(files.filter(file -> file.endsWith("0.json")).findAny().orElseThrow());
    }
    kafka.send(topic, 0, MONDAY, "b");

    assertThatThrownBy(this::pass).hasMessageContaining("Restore it");
    assertThat(values()).containsExactly("a");
  }

  @Test
  void aValueThatStartsWithZeroIsKeptWholeAndOnlyItsJsonIsText() {
    sendHex(
        "00 00000001 7b7d",
        "00 00000001 7b7d7d",
        "00 00000001 084f736c6f",
        "00 00000001 22c08022",
        "00 00000001 20",
        "0031");

    pass();

    assertThat(query("SELECT value, octet_length(kafka_value) FROM $table ORDER BY kafka_offset"))
        .containsExactly("{} 7", "null 8", "null 10", "null 9", "null 6", "null 2");
  }

  private void applyKeep() {
    try (Lake lake = lake(step -> {})) {
      lake.deleteOldDates(() -> {});
    }
  }

  private void filesWereWrittenAt(Instant time, String lastOffset) throws IOException {
    try (Stream<Path> files = Files.walk(table())) {
      for (Path file :
          files.filter(found -> found.toString().endsWith(lastOffset + ".parquet")).toList()) {
        Files.setLastModifiedTime(file, FileTime.from(time));
      }
    }
  }

  @Test
  void keepGoesByARecordsDateOrElseByWhenItsFileWasWrittenAndNothingComesBack() throws IOException {
    keep = Duration.ofDays(2);
    kafka.send(topic, 0, Instant.EPOCH, "undated and old");
    kafka.send(topic, 0, day(3000), "future and old");
    kafka.send(topic, 0, day(-3), "old");
    kafka.send(topic, 0, day(-2), "recent");
    pass();
    kafka.send(topic, 0, Instant.EPOCH, "undated");
    kafka.send(topic, 0, day(1), "tomorrow");
    pass();
    filesWereWrittenAt(day(-3), "-3");
    filesWereWrittenAt(day(-1), "-5");
    assertThat(dataset().newestDate()).isEqualTo("2027-01-02");

    applyKeep();
    pass();
    applyKeep();

    assertThat(values()).containsExactly("recent", "tomorrow", "undated");
    assertThat(table().toFile().list())
        .containsExactlyInAnyOrder("dt=1970-01-01", "dt=2027-01-02", "dt=2027-01-05");
    assertManifestsCountTheirRows();
  }

  @Test
  void datesThatAreMixedUpStillGetOneFileEach() {
    kafka.send(
        IntStream.range(0, 600)
            .mapToObj(number -> KafkaBroker.record(topic, 0, day(-(number % 40)), "" + number))
            .toList());

    pass();

    assertThat(
            query(
                "SELECT count(*), count(DISTINCT filename), bool_and(dt = DATE '2027-01-04' - value::INT % 40) FROM $table"))
        .containsExactly("600 40 true");
  }
}
