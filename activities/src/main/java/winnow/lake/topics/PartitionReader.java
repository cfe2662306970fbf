package winnow.lake.topics;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.TopicPartition;
import org.jspecify.annotations.Nullable;
import winnow.kafka.KafkaUnavailableException;

/**
 * Reads one topic's committed records by offset, in no consumer group. It connects when it is first
 * used.
 */
final class PartitionReader implements AutoCloseable {
  private static final Duration POLL = Duration.ofMillis(500);

  /** Half a minute. */
  private static final int MOST_IDLE_POLLS = 60;

  /**
   * What can be read of a partition.
   *
   * @param committedEnd the end of the log, or the start of its oldest open transaction
   */
  record Bounds(long start, long committedEnd) {}

  private final Consumers consumers;
  private final Runnable checkpoint;
  private Consumers.@Nullable Lent consumer;

  PartitionReader(Consumers consumers, Runnable checkpoint) {
    this.consumers = consumers;
    this.checkpoint = checkpoint;
  }

  Bounds bounds(TopicPartition partition) {
    return using(
        partition,
        kafka ->
            new Bounds(
                requireNonNull(kafka.beginningOffsets(List.of(partition)).get(partition)),
                requireNonNull(kafka.endOffsets(List.of(partition)).get(partition))));
  }

  /**
   * Hands over the records from one offset up to another, or until they pass {@code mostBytes}.
   * Returns the first offset that was not read.
   */
  long read(
      TopicPartition partition, long from, long until, long mostBytes, Consumer<KafkaRecord> each) {
    return using(
        partition,
        kafka -> {
          kafka.seek(partition, from);
          long bytes = 0;
          long position = from;
          for (int idlePolls = 0; position < until; ) {
            checkpoint.run();
            for (ConsumerRecord<byte[], byte[]> polled : kafka.poll(POLL).records(partition)) {
              if (polled.offset() >= until || bytes >= mostBytes) {
                return Math.min(polled.offset(), until);
              }
              KafkaRecord record = KafkaRecord.of(polled);
              bytes += record.size();
              each.accept(record);
            }
            // It also moves past aborted records and transaction markers, which no poll returns.
            long reached = kafka.position(partition);
            idlePolls = reached == position ? idlePolls + 1 : 0;
            position = reached;
            if (idlePolls > MOST_IDLE_POLLS) {
              throw new org.apache.kafka.common.errors.TimeoutException();
            }
          }
          return until;
        });
  }

  private <T> T using(TopicPartition partition, Function<KafkaConsumer<byte[], byte[]>, T> work) {
    if (consumer == null) {
      consumer = consumers.lendFor(partition.topic());
    }
    try {
      consumer.kafka().assign(List.of(partition));
      return work.apply(consumer.kafka());
    } catch (KafkaException e) {
      // A consumer can keep an error, such as a denied topic, and throw it at the next one.
      consumer.close();
      consumer = null;
      throw new KafkaUnavailableException(e);
    }
  }

  @Override
  public void close() {
    if (consumer != null) {
      consumers.takeBack(consumer);
    }
  }
}
