package winnow.lake.topics;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import java.time.Duration;
import java.util.HexFormat;
import java.util.List;
import java.util.concurrent.ExecutionException;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.OffsetSpec;
import org.apache.kafka.clients.admin.TopicDescription;
import org.apache.kafka.common.KafkaFuture;
import org.apache.kafka.common.TopicPartition;
import org.apache.kafka.common.Uuid;
import org.jspecify.annotations.Nullable;
import winnow.kafka.KafkaClients;
import winnow.kafka.KafkaUnavailableException;
import winnow.lake.store.LakeException;

/** What Kafka says of its topics. Every method throws {@link KafkaUnavailableException}. */
public final class KafkaTopics implements AutoCloseable {
  /** A topic's ID, in hexadecimal, and how many partitions it has. */
  public record Description(String topic, String id, int partitions) {
    static Description of(TopicDescription found) {
      Uuid id = found.topicId();
      if (id.equals(Uuid.ZERO_UUID)) {
        throw new LakeException(
            "Kafka gives the topic "
                + found.name()
                + " no ID, so records would be lost in silence if it were made anew. Nothing is copied from it. Upgrade the brokers, and their inter.broker.protocol.version, to 2.8 or later.");
      }
      HexFormat hex = HexFormat.of();
      return new Description(
          found.name(),
          hex.toHexDigits(id.getMostSignificantBits())
              + hex.toHexDigits(id.getLeastSignificantBits()),
          found.partitions().size());
    }
  }

  /** What a broker before 2.8 gives as every topic's ID. Release 0.2.0 copied such topics. */
  static final String NO_ID = "0".repeat(32);

  private final KafkaClients clients;
  private final Consumers consumers;
  private @Nullable Admin admin;

  public KafkaTopics(KafkaClients clients) {
    this.clients = clients;
    consumers = new Consumers(clients);
  }

  /** Made at first use, so that a broker whose name does not resolve yet stops no worker. */
  private synchronized Admin admin() {
    if (admin == null) {
      admin = clients.admin();
    }
    return admin;
  }

  /** The topics whose whole names match, sorted. Kafka's own start with two underscores. */
  public List<String> matching(Pattern names) {
    return answer(admin().listTopics().names()).stream()
        .filter(name -> !name.startsWith("__") && names.matcher(name).matches())
        .sorted()
        .toList();
  }

  /** Throws {@link LakeException} if the broker is too old to give the topic an ID. */
  public Description describe(String topic) {
    return Description.of(
        requireNonNull(answer(admin().describeTopics(List.of(topic)).allTopicNames()).get(topic)));
  }

  /** For each partition, the offset after its last record, whether that is committed or not. */
  public List<Long> endOffsets(Description topic) {
    return offsets(topic, OffsetSpec.latest());
  }

  List<Long> startOffsets(Description topic) {
    return offsets(topic, OffsetSpec.earliest());
  }

  private List<Long> offsets(Description topic, OffsetSpec which) {
    List<TopicPartition> partitions =
        IntStream.range(0, topic.partitions())
            .mapToObj(number -> new TopicPartition(topic.topic(), number))
            .toList();
    var found = answer(admin().listOffsets(Maps.toMap(partitions, unused -> which)).all());
    return partitions.stream()
        .map(partition -> requireNonNull(found.get(partition)).offset())
        .toList();
  }

  /** {@code checkpoint} runs between polls, and throws to end a read. */
  PartitionReader reader(Runnable checkpoint) {
    return new PartitionReader(consumers, checkpoint);
  }

  private static <T> T answer(KafkaFuture<T> request) {
    try {
      return request.get();
    } catch (ExecutionException e) {
      throw new KafkaUnavailableException(e);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new KafkaUnavailableException(e);
    }
  }

  @Override
  public synchronized void close() {
    consumers.close();
    if (admin != null) {
      admin.close(Duration.ZERO);
    }
  }
}
