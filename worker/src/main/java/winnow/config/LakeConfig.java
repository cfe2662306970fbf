package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.http.Secrets;
import winnow.kafka.KafkaClients;
import winnow.lake.LakeSettings;
import winnow.lake.topics.ProtobufMessage;

/**
 * The {@code lake} and {@code kafka} sections. Loading checks their keys and plain values.
 * Descriptors and Kafka's properties are read when asked for, so other commands load none of those
 * libraries.
 */
public final class LakeConfig {

  private final Section lake;
  private final Section protobuf;
  private final EndpointConfig registry;
  private final Section kafka;
  private final ZoneId zone;
  private final Duration every;
  private final Duration grace;
  private final @Nullable Duration keep;

  LakeConfig(Section lake, Section kafka, ZoneId zone) {
    this.lake = lake.only("url", "every", "topics", "grace", "protobuf", "registry", "keep");
    this.protobuf = lake.section("protobuf").only("descriptors", "messages");
    this.registry =
        new EndpointConfig(lake.section("registry").only("url", "headers", "oauth2", "tls"));
    this.kafka = kafka;
    this.zone = zone;
    lake.require("url");
    keep = lake.optional("keep", Section::duration).orElse(null);
    every = lake.optional("every", LakeConfig::interval).orElse(Duration.ofHours(1));
    grace = lake.optional("grace", LakeConfig::durationOrZero).orElse(Duration.ofHours(1));
    if (lake.has("registry")) {
      registry.section().require("url");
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
    checkArgument(interval.toSeconds() >= 1, "it must be at least 1s");
    return interval;
  }

  public Duration every() {
    return every;
  }

  /** An {@code s3://} URL, or a folder's path. */
  public String location() {
    return lake.get("url", lake::location);
  }

  public LakeSettings settings() {
    return new LakeSettings(location(), every, zone, lake.has("topics") ? topics() : null);
  }

  private LakeSettings.Topics topics() {
    Pattern names = lake.get("topics", Pattern::compile);
    return new LakeSettings.Topics(
        clients(kafka),
        names,
        messages(names),
        lake.has("registry") ? registry.read(new Secrets()) : null,
        grace,
        keep);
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
    return Maps.toMap(messages.keys(), topic -> messages.get(topic, descriptors::message));
  }

  private ProtobufMessage.Descriptors descriptors(String name) {
    Path file = protobuf.file(name);
    try {
      return new ProtobufMessage.Descriptors(Files.readAllBytes(file));
    } catch (IOException e) {
      throw Section.unreadable(file, e);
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
    KafkaClients clients = new KafkaClients(Maps.toMap(kafka.keys(), kafka::text));
    String invalid = clients.firstInvalid().orElse(null);
    if (invalid != null) {
      String hint =
          invalid.endsWith(".class") ? ". Check that the class's jar is in WINNOW_CLASSPATH" : "";
      throw kafka.bad(invalid, "has a value that Kafka's client does not accept" + hint);
    }
    return clients;
  }
}
