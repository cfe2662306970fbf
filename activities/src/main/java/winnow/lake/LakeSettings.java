package winnow.lake;

import java.time.Duration;
import java.time.ZoneId;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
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
   * @param keep null for ever
   */
  public record Topics(
      KafkaClients kafka,
      Pattern names,
      Map<String, ProtobufMessage> messages,
      @Nullable Duration keep) {}
}
