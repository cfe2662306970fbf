package winnow.lake.topics;

import java.time.Duration;
import java.util.HashSet;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.apache.kafka.clients.consumer.CloseOptions;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import winnow.kafka.KafkaClients;

/**
 * Hands a consumer on from one topic to the next, since connecting and logging in cost more than
 * copying a quiet topic. It keeps no more of them than were in use at once.
 */
final class Consumers implements AutoCloseable {
  /** A consumer, and the topics that it has been lent for. */
  record Lent(KafkaConsumer<byte[], byte[]> kafka, Set<String> topics) {
    void close() {
      kafka.close(CloseOptions.timeout(Duration.ofSeconds(1)));
    }
  }

  private final KafkaClients clients;
  private final Queue<Lent> idle = new ConcurrentLinkedQueue<>();

  Consumers(KafkaClients clients) {
    this.clients = clients;
  }

  /**
   * None is lent twice for one topic. It could still get the answer to a fetch from its first turn,
   * and the topic may have been made anew since.
   */
  Lent lendFor(String topic) {
    Lent used = idle.poll();
    if (used != null) {
      if (used.topics().add(topic)) {
        return used;
      }
      used.close();
    }
    return new Lent(clients.consumer(), new HashSet<>(Set.of(topic)));
  }

  void takeBack(Lent consumer) {
    consumer.kafka().unsubscribe();
    idle.add(consumer);
  }

  @Override
  public void close() {
    for (Lent consumer = idle.poll(); consumer != null; consumer = idle.poll()) {
      consumer.close();
    }
  }
}
