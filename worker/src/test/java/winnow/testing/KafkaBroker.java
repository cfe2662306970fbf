package winnow.testing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.awaitility.Awaitility.await;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import java.util.stream.Stream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.NewTopic;
import org.apache.kafka.clients.admin.RecordsToDelete;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import winnow.kafka.KafkaClients;
import winnow.lake.topics.KafkaTopics;

/** One real Kafka broker on loopback, from the tests' own classpath, for all the tests of a run. */
public final class KafkaBroker {
  private static KafkaBroker shared;

  public final String address = "127.0.0.1:" + Programs.freePort();
  public final KafkaLogins logins;
  public final Admin admin;
  private final KafkaProducer<byte[], byte[]> producer;

  public static synchronized KafkaBroker shared() {
    if (shared == null) {
      try {
        shared = new KafkaBroker();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
    return shared;
  }

  private KafkaBroker() throws IOException {
    Path folder = Files.createTempDirectory("winnow-kafka-");
    logins = new KafkaLogins(folder);
    String settings =
        Files.writeString(
                folder.resolve("kafka.properties"),
                """
                process.roles=broker,controller
                node.id=1
                controller.quorum.voters=1@127.0.0.1:%2$d
                controller.listener.names=CONTROLLER
                listener.security.protocol.map=CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT,SSL:SSL,SASL_SSL:SASL_SSL
                listeners=PLAINTEXT://%1$s,CONTROLLER://127.0.0.1:%2$d,SSL://%4$s,SASL_SSL://%5$s
                log.dirs=%3$s/data
                log.retention.ms=-1
                log.cleaner.dedupe.buffer.size=2097152
                log.message.timestamp.after.max.ms=9223372036854775807
                auto.create.topics.enable=false
                transaction.state.log.replication.factor=1
                transaction.state.log.min.isr=1
                transaction.state.log.num.partitions=1
                """
                        .formatted(
                            address,
                            Programs.freePort(),
                            folder,
                            logins.tlsAddress,
                            logins.saslAddress)
                    + logins.brokerSettings())
            .toString();
    Programs.run(
        java(
            "kafka.tools.StorageTool",
            "format",
            "-t",
            Uuid.randomUuid().toString(),
            "-c",
            settings));
    ScratchServer.start(java(logins.brokerFlag(), "kafka.Kafka", settings), folder);
    admin = Admin.create(settings());
    await()
        .atMost(Duration.ofMinutes(3))
        .ignoreExceptions()
        .until(() -> !admin.describeCluster().nodes().get().isEmpty());
    producer = producer(Map.of());
  }

  private static ProcessBuilder java(String... words) {
    ProcessBuilder command =
        new ProcessBuilder(
            Path.of(System.getProperty("java.home"), "bin", "java").toString(),
            "-XX:TieredStopAtLevel=1",
            "-XX:+UseSerialGC",
            "-Xmx384m",
            "-cp",
            System.getProperty("java.class.path"));
    command.command().addAll(List.of(words));
    return command;
  }

  public Map<String, Object> settings() {
    return Map.of("bootstrap.servers", address);
  }

  public KafkaProducer<byte[], byte[]> producer(Map<String, Object> more) {
    Map<String, Object> all = new HashMap<>(settings());
    all.put("retry.backoff.ms", 10);
    all.putAll(more);
    return new KafkaProducer<>(all, new ByteArraySerializer(), new ByteArraySerializer());
  }

  /** A name that no other test has. */
  public static String newName() {
    return "t" + UUID.randomUUID().toString().substring(0, 8);
  }

  public void create(String topic, int partitions) {
    answer(admin.createTopics(List.of(new NewTopic(topic, partitions, (short) 1))).all());
    awaitPartitions(topic, partitions);
  }

  public void awaitPartitions(String topic, int partitions) {
    try (KafkaTopics topics =
        new KafkaTopics(new KafkaClients(Map.of("bootstrap.servers", address)))) {
      await()
          .pollDelay(Duration.ZERO)
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .until(() -> topics.endOffsets(topics.describe(topic)).size() == partitions);
    }
  }

  public void delete(String topic) {
    answer(admin.deleteTopics(List.of(topic)).all());
    await().until(() -> !admin.listTopics().names().get().contains(topic));
  }

  /** As retention does. */
  public void deleteBefore(String topic, int partition, long offset) {
    answer(
        admin
            .deleteRecords(
                Map.of(new TopicPartition(topic, partition), RecordsToDelete.beforeOffset(offset)))
            .all());
  }

  public static ProducerRecord<byte[], byte[]> record(
      String topic, int partition, Instant time, String value) {
    return new ProducerRecord<>(topic, partition, time.toEpochMilli(), null, value.getBytes(UTF_8));
  }

  /** Returns once the broker has them all. */
  public void send(List<ProducerRecord<byte[], byte[]>> records) {
    List<Future<?>> sent = records.stream().<Future<?>>map(producer::send).toList();
    producer.flush();
    sent.forEach(KafkaBroker::answer);
  }

  public void send(String topic, int partition, Instant time, String... values) {
    send(Stream.of(values).map(value -> record(topic, partition, time, value)).toList());
  }

  @CanIgnoreReturnValue
  public static <T> T answer(Future<T> request) {
    try {
      return request.get();
    } catch (InterruptedException | ExecutionException e) {
      throw new IllegalStateException(e);
    }
  }
}
