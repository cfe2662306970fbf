package winnow.lake;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import winnow.http.Endpoint;
import winnow.kafka.KafkaClients;
import winnow.lake.topics.ProtobufMessage;

/**
 * The {@code lake} section.
 *
 * @param location an {@code s3://} URL or a folder's path
 * @param topics null if none are copied
 */
public record LakeSettings(String location, Duration every, ZoneId zone, @Nullable Topics topics) {
  /**
   * Which topics are copied, and how.
   *
   * @param messages by topic
   * @param grace how long after a day's end its records may still be on their way to Kafka
   * @param keep null for ever
   */
  public record Topics(
      KafkaClients kafka,
      Pattern names,
      Map<String, ProtobufMessage> messages,
      @Nullable Endpoint registry,
      Duration grace,
      @Nullable Duration keep) {}
}
