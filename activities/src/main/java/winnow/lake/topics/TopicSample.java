package winnow.lake.topics;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.TopicPartition;

/** A few of a topic's records as they would be written, for a dry run. */
public final class TopicSample {
  /** Enough to get past the markers and aborted records at the end of a partition. */
  private static final int NEWEST_OFFSETS = 20;

  /** Each record's values by column. They are the newest of the first partitions that have any. */
  public static List<Map<String, Object>> of(
      KafkaTopics kafka, String topic, TopicTable table, int count) {
    List<Map<String, Object>> sample = new ArrayList<>();
    int partitions = kafka.describe(topic).partitions();
    try (PartitionReader reader = kafka.reader(() -> {})) {
      for (int number = 0; number < partitions && sample.size() < count; number++) {
        TopicPartition partition = new TopicPartition(topic, number);
        PartitionReader.Bounds log = reader.bounds(partition);
        List<KafkaRecord> records = new ArrayList<>();
        long from = Math.max(log.start(), log.committedEnd() - NEWEST_OFFSETS);
        var unused = reader.read(partition, from, log.committedEnd(), Long.MAX_VALUE, records::add);
        records.forEach(table::learnSchemaOf);
        records.stream()
            .skip(Math.max(0, records.size() - (count - sample.size())))
            .map(table::cells)
            .forEach(sample::add);
      }
    }
    return sample;
  }

  private TopicSample() {}
}
