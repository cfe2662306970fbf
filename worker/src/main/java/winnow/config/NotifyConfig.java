package winnow.config;

import static com.google.common.base.Preconditions.checkArgument;

import com.google.common.collect.Maps;
import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import okio.ByteString;
import winnow.events.KafkaTarget;
import winnow.events.Target;
import winnow.events.WebhookTarget;
import winnow.ledger.EventType;
import winnow.ledger.Policy;

/** One item of the {@code notify} list. */
record NotifyConfig(Section section, Section kafka) {
  private static final int SHORTEST_KEY_BYTES = 24;

  NotifyConfig {
    section.only("url", "secret", "topic", "events");
    if (section.has("topic")) {
      if (section.has("url") || section.has("secret")) {
        throw section.bad("topic", "takes no url and no secret. List a URL as a target of its own");
      }
      LakeConfig.requireBrokers(kafka, section.name("topic"));
    }
    if (section.has("events") && section.list("events", NotifyConfig::type).isEmpty()) {
      throw section.bad(
          "events",
          "is empty, so this target would get nothing. Leave it out for the usual events");
    }
  }

  /**
   * From the URL or topic as written, so that a command can write events without the target's
   * secrets.
   */
  private String id() {
    String written = section.has("topic") ? "kafka:" + section.raw("topic") : section.raw("url");
    return ByteString.encodeUtf8(written).sha256().hex().substring(0, 16);
  }

  static List<NotifyConfig> readAll(Section root) {
    List<NotifyConfig> all =
        root.sections("notify").stream()
            .map(target -> new NotifyConfig(target, root.section("kafka")))
            .toList();
    if (all.stream().map(one -> one.subscription().target()).distinct().count() < all.size()) {
      throw root.bad("notify", "lists one url or topic twice. List it once, with all its events");
    }
    return all;
  }

  Policy.Subscription subscription() {
    return new Policy.Subscription(
        id(),
        Set.copyOf(
            section.has("events")
                ? section.list("events", NotifyConfig::type)
                : EnumSet.complementOf(EnumSet.of(EventType.DEBTS_CHANGED))));
  }

  Target target() {
    if (section.has("topic")) {
      return new KafkaTarget(
          id(), section.get("topic", NotifyConfig::topic), LakeConfig.clients(kafka));
    }
    return new WebhookTarget(
        id(),
        section.secret("url", EndpointConfig::url, EndpointConfig.NEEDS_URL),
        section.secret(
            "secret",
            NotifyConfig::signer,
            "must be whsec_ and then the base64 of at least 24 bytes, as Standard Webhooks has it. `openssl rand -base64 32` makes one"));
  }

  private static String topic(String name) {
    checkArgument(
        name.matches("[\\w.-]{1,249}"), "a topic's name has up to 249 letters, digits and . _ -");
    return name;
  }

  private static Webhook signer(String secret) {
    byte[] key = Base64.getDecoder().decode(secret.strip().replaceFirst("^whsec_", ""));
    checkArgument(key.length >= SHORTEST_KEY_BYTES, "It could be guessed.");
    try {
      return new Webhook(key);
    } catch (EmptyWebhookSecretException e) {
      throw new IllegalArgumentException(e);
    }
  }

  private static EventType type(String word) {
    Map<String, EventType> byWord = Maps.uniqueIndex(List.of(EventType.values()), EventType::word);
    EventType type = byWord.get(word);
    checkArgument(type != null, "it must be one of %s", String.join(", ", byWord.keySet()));
    return type;
  }
}
