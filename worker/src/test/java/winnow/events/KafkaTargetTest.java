package winnow.events;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.TopicPartition;
import org.junit.jupiter.api.Test;
import winnow.kafka.KafkaClients;
import winnow.testing.BooksCase;
import winnow.testing.KafkaBroker;
import winnow.workflows.format.Json;

class KafkaTargetTest extends BooksCase {
  @Test
  void anEventWaitsInTheOutboxUntilItsTopicTakesIt() {
    KafkaBroker kafka = KafkaBroker.shared();
    String topic = KafkaBroker.newName();
    books.site.set("notify", List.of(Map.of("topic", topic, "events", List.of("batch.finished"))));
    books.site.set("kafka", Map.of("bootstrap.servers", kafka.address, "max.block.ms", "100"));
    books.daily("[7]");
    Deliveries outbox = new Deliveries(books.ledger());

    try (Target target = books.site.config().targets().get(0);
        Notifier notifier = new Notifier(books.ledger(), List.of(target))) {
      notifier.drain(target);
      assertThat(outbox.backlogs().get(0).problem()).startsWith("Kafka");
    }
    kafka.create(topic, 1);
    books.site.set("kafka", kafka.settings());
    books.clock.advance(Duration.ofMinutes(1));
    try (Target target = books.site.config().targets().get(0);
        Notifier notifier = new Notifier(books.ledger(), List.of(target))) {
      notifier.drain(target);
    }

    assertThat(outbox.backlogs().get(0).events()).isZero();
    try (KafkaConsumer<byte[], byte[]> consumer =
        new KafkaClients(Map.of("bootstrap.servers", kafka.address)).consumer()) {
      TopicPartition partition = new TopicPartition(topic, 0);
      consumer.assign(List.of(partition));
      consumer.seek(partition, 0);
      List<ConsumerRecord<byte[], byte[]>> records =
          consumer.poll(Duration.ofMinutes(1)).records(partition);
      assertThat(records).hasSize(1);
      assertThat(
              Json.read(new String(records.get(0).value(), UTF_8))
                  .at("/data/entries/0/user_id")
                  .asInt())
          .isEqualTo(7);
      assertThat(records.get(0).headers().lastHeader("webhook-id").value())
          .isNotEmpty()
          .isEqualTo(records.get(0).key());
    }
  }
}
