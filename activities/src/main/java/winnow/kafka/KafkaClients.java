package winnow.kafka;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.AdminClientConfig;
import org.apache.kafka.clients.consumer.ConsumerConfig;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.ConfigDef;
import org.apache.kafka.common.serialization.ByteArrayDeserializer;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Makes Kafka's clients. It is no record, so that nothing can print its properties. */
public final class KafkaClients {
  private static final Map<String, String> DEFAULTS =
      Map.of(
          "client.id", "winnow",
          "metric.reporters", "",
          "enable.metrics.push", "false",
          "request.timeout.ms", "15000",
          "default.api.timeout.ms", "20000");

  /** Small fetches and polls bound the heap, even when a compressed batch holds large records. */
  private static final Map<String, String> CONSUMER_DEFAULTS =
      Map.of(
          "fetch.max.bytes",
          "2097152",
          "max.partition.fetch.bytes",
          "2097152",
          "max.poll.records",
          "32",
          "receive.buffer.bytes",
          "-1",
          // Also the least time between two topics' metadata. After failures it grows to a second.
          "retry.backoff.ms",
          "5",
          // A copy reads only records that are there, so a fetch has nothing to wait for.
          "fetch.max.wait.ms",
          "5");

  private static final Map<String, String> CONSUMER_FIXED =
      Map.of(
          "isolation.level", "read_committed",
          "enable.auto.commit", "false",
          "auto.offset.reset", "none",
          "allow.auto.create.topics", "false",
          "check.crcs", "true");

  private static final Map<String, String> PRODUCER_DEFAULTS =
      Map.of(
          "linger.ms", "0",
          "max.block.ms", "10000",
          "delivery.timeout.ms", "20000",
          "compression.type", "lz4",
          "max.request.size", "16777216");

  private static final Map<String, String> PRODUCER_FIXED =
      Map.of("acks", "all", "enable.idempotence", "true");

  private static final Set<String> NEVER_SET =
      Set.of(
          "group.id",
          "group.instance.id",
          "transactional.id",
          "interceptor.classes",
          "key.serializer",
          "value.serializer",
          "key.deserializer",
          "value.deserializer");

  private final Map<String, String> properties;

  public KafkaClients(Map<String, String> properties) {
    this.properties = Map.copyOf(properties);
  }

  /** Whether exactly-once copying, or the delivery of events, rests on Winnow's value of this. */
  public static boolean isReserved(String property) {
    return CONSUMER_FIXED.containsKey(property)
        || PRODUCER_FIXED.containsKey(property)
        || NEVER_SET.contains(property);
  }

  /** The first property whose value a client would refuse. */
  public Optional<String> firstInvalid() {
    List<ConfigDef> definitions =
        List.of(
            AdminClientConfig.configDef(), ConsumerConfig.configDef(), ProducerConfig.configDef());
    return definitions.stream()
        .flatMap(definition -> definition.validate(properties).stream())
        .filter(value -> properties.containsKey(value.name()) && !value.errorMessages().isEmpty())
        .map(value -> value.name())
        .findFirst();
  }

  public Admin admin() {
    return made(() -> Admin.create(merged(Map.of(), Map.of())));
  }

  public KafkaConsumer<byte[], byte[]> consumer() {
    return made(
        () ->
            new KafkaConsumer<>(
                merged(CONSUMER_DEFAULTS, CONSUMER_FIXED),
                new ByteArrayDeserializer(),
                new ByteArrayDeserializer()));
  }

  public KafkaProducer<byte[], byte[]> producer() {
    return made(
        () ->
            new KafkaProducer<>(
                merged(PRODUCER_DEFAULTS, PRODUCER_FIXED),
                new ByteArraySerializer(),
                new ByteArraySerializer()));
  }

  private Map<String, Object> merged(Map<String, String> defaults, Map<String, String> fixed) {
    Map<String, Object> all = new HashMap<>(DEFAULTS);
    all.putAll(defaults);
    all.putAll(OAuthLogin.prepare(properties));
    if (properties.containsKey("request.timeout.ms")) {
      // These must be at least as long as that, which Kafka's own defaults see to.
      all.keySet().removeAll(Set.of("default.api.timeout.ms", "delivery.timeout.ms"));
    }
    all.putAll(properties);
    all.putAll(fixed);
    return all;
  }

  private <T> T made(Supplier<T> client) {
    try {
      return client.get();
    } catch (KafkaException e) {
      throw new KafkaUnavailableException(e, properties.keySet());
    }
  }
}
