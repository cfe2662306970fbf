package winnow.events;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.temporal.api.failure.v1.Failure;
import java.time.Clock;
import java.time.Duration;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;
import winnow.kafka.KafkaClients;
import winnow.kafka.KafkaUnavailableException;

/** A topic that gets each event as one record, with the event's ID as its key and as a header. */
public final class KafkaTarget implements Target {
  private final String id;
  private final String topic;
  private final KafkaClients clients;
  private @Nullable KafkaProducer<byte[], byte[]> producer;

  /** It connects when the first event is due. */
  public KafkaTarget(String id, String topic, KafkaClients clients) {
    this.id = id;
    this.topic = topic;
    this.clients = clients;
  }

  @Override
  public String id() {
    return id;
  }

  @Override
  public @Nullable Failure deliver(Deliveries.Delivery delivery, Clock clock) {
    byte[] eventId = delivery.id().getBytes(UTF_8);
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(topic, eventId, delivery.body().getBytes(UTF_8));
    record.headers().add("webhook-id", eventId);
    try {
      producer().send(record).get();
      return null;
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      return new Failure("the worker was stopped");
    } catch (ExecutionException | RuntimeException e) {
      close(); // After some failures a producer refuses every later record.
      Throwable explained =
          e instanceof KafkaUnavailableException ? e : new KafkaUnavailableException(e);
      return new Failure(String.valueOf(explained.getMessage()).replaceFirst("\\.$", ""));
    }
  }

  private synchronized KafkaProducer<byte[], byte[]> producer() {
    if (producer == null) {
      producer = clients.producer();
    }
    return producer;
  }

  @Override
  public synchronized void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }

  @Override
  public String toString() {
    return "the Kafka topic " + topic;
  }
}
