package winnow.config;

import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.http.Endpoint;
import winnow.http.Secrets;
import winnow.kafka.KafkaClients;
import winnow.lake.LakeSettings;
import winnow.lake.store.Store;
import winnow.lake.topics.ProtobufMessage;

/**
 * The {@code lake} and {@code kafka} sections. Loading checks their keys and plain values.
 * Descriptors and Kafka's properties are read when asked for, so other commands load none of those
 * libraries.
 */
public final class LakeConfig {
  private static final Duration SHORTEST_INTERVAL = Duration.ofSeconds(1);

  private final Section lake;
  private final Section protobuf;
  private final EndpointConfig registry;
  private final Section kafka;
  private final ZoneId zone;
  private final Duration every;
  private final Duration grace;

  LakeConfig(Section lake, Section kafka, ZoneId zone) {
    this.lake = lake.only("url", "every", "topics", "grace", "protobuf", "registry", "keep");
    this.protobuf = lake.section("protobuf").only("descriptors", "messages");
    this.registry =
        new EndpointConfig(lake.section("registry").only("url", "headers", "oauth2", "tls"));
    this.kafka = kafka;
    this.zone = zone;
    var unusedUrl = lake.raw("url");
    var unusedKeep = keep();
    every = lake.optional("every", LakeConfig::interval).orElse(Duration.ofHours(1));
    grace = lake.optional("grace", LakeConfig::durationOrZero).orElse(Duration.ofHours(1));
    if (lake.has("registry")) {
      var unusedRegistry = registry.section().raw("url");
    }
    if (lake.has("topics")) {
      requireBrokers(kafka, "lake.topics");
    }
    for (String key : List.of("grace", "protobuf", "registry", "keep")) {
      if (lake.has(key) && !lake.has("topics")) {
        throw lake.bad(key, "applies only to topics, so it needs lake.topics");
      }
    }
  }

  private static Duration durationOrZero(String text) {
    return text.matches("0 ?(ms|s|m|h|d)") ? Duration.ZERO : Section.duration(text);
  }

  private static Duration interval(String text) {
    Duration interval = Section.duration(text);
    if (interval.compareTo(SHORTEST_INTERVAL) < 0) {
      throw new IllegalArgumentException("it must be at least 1s");
    }
    return interval;
  }

  public Duration every() {
    return every;
  }

  private Optional<Duration> keep() {
    return lake.optional("keep", Section::duration);
  }

  /** An {@code s3://} URL, or a folder's path. */
  public String location() {
    return lake.get("url", url -> Store.isS3(url) ? url : lake.file(url).toString());
  }

  public LakeSettings settings() {
    return new LakeSettings(
        location(),
        every,
        zone,
        lake.optional("topics", Pattern::compile)
            .map(
                names ->
                    new LakeSettings.Topics(
                        clients(kafka),
                        names,
                        messages(names),
                        registry(),
                        grace,
                        keep().orElse(null)))
            .orElse(null));
  }

  private @Nullable Endpoint registry() {
    return lake.has("registry") ? registry.read(new Secrets()) : null;
  }

  private Map<String, ProtobufMessage> messages(Pattern topics) {
    if (protobuf.keys().isEmpty()) {
      return Map.of();
    }
    ProtobufMessage.Descriptors descriptors = protobuf.get("descriptors", this::descriptors);
    Section messages = protobuf.section("messages");
    if (messages.keys().isEmpty()) {
      throw protobuf.bad("messages", "is required, as in {orders: shop.Order}");
    }
    for (String topic : messages.keys()) {
      if (!topics.matcher(topic).matches()) {
        throw messages.bad(topic, "names a topic that lake.topics does not match");
      }
    }
    return messages.keys().stream()
        .collect(toMap(topic -> topic, topic -> messages.get(topic, descriptors::message)));
  }

  private ProtobufMessage.Descriptors descriptors(String name) {
    Path file = protobuf.file(name);
    try {
      return new ProtobufMessage.Descriptors(Files.readAllBytes(file));
    } catch (IOException e) {
      throw new IllegalArgumentException(
          file + (e instanceof NoSuchFileException ? " does not exist" : " cannot be read"), e);
    }
  }

  /** For a worker that only archives, and finds itself on the ledger of workers that collect. */
  public ConfigException needsOwnLedger(String ledger) {
    return new ConfigException(
        "This configuration has no provider, so it only archives, but the ledger "
            + ledger
            + " belongs to workers that collect. Give it a task_queue and a ledger.url of its own, or add lake to their configuration.");
  }

  static void requireBrokers(Section kafka, String user) {
    if (!kafka.has("bootstrap.servers")) {
      throw kafka.bad("bootstrap.servers", "is required with " + user);
    }
  }

  /** No error quotes a value, since any of them may hold a password. */
  static KafkaClients clients(Section kafka) {
    for (String property : kafka.keys()) {
      if (KafkaClients.isReserved(property)) {
        throw kafka.bad(
            property,
            "cannot be set, because Winnow needs its own value to lose and double nothing. Remove it");
      }
    }
    KafkaClients clients =
        new KafkaClients(kafka.keys().stream().collect(toMap(key -> key, kafka::text)));
    clients
        .firstInvalid()
        .ifPresent(
            property -> {
              throw kafka.bad(
                  property,
                  "has a value that Kafka's client does not accept"
                      + (property.endsWith(".class")
                          ? ". Check that the class's jar is in WINNOW_CLASSPATH"
                          : ""));
            });
    return clients;
  }
}
