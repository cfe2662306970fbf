package winnow.cli.lake;

import java.time.Clock;
import java.util.List;
import winnow.lake.Lake;
import winnow.lake.LakeSettings;
import winnow.lake.store.WriteProof;
import winnow.lake.table.Catalog;

/** The lake's part of {@code winnow check}. */
public final class LakeCheck {
  /**
   * Returns what it found, or throws {@link LakeException} or {@link KafkaUnavailableException}.
   */
  public static String run(LakeSettings settings, Clock clock) {
    try (Lake lake = new Lake(settings, clock)) {
      WriteProof.require(lake.store());
      List<String> topics = lake.topics();
      Catalog catalog = lake.withTopics(Catalog.read(lake.store()), topics);
      topics.forEach(topic -> lake.table(catalog, topic));
      // One topic shows whether the brokers give IDs.
      topics.stream().findFirst().ifPresent(topic -> lake.kafka().describe(topic));
      lake.checkRegistry();
      return lake.store().url()
          + ", takes conditional writes"
          + (settings.topics() == null ? "" : "; matching topics in Kafka: " + topics.size());
    }
  }

  private LakeCheck() {}
}
