package winnow.lake.topics;

import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.lake.table.ParquetFile;

/**
 * The {@code _manifest.json} of one date of a topic.
 *
 * @param lateRows those of {@code rows} that were added after the date was complete
 * @param counted for each topic ID and partition, the offset up to which its files are in the sums
 */
record TopicManifest(
    long rows,
    long bytes,
    long files,
    long lateRows,
    boolean complete,
    boolean onTime,
    @Nullable Instant completedAt,
    Map<String, Long> counted) {
  static final TopicManifest EMPTY = new TopicManifest(0, 0, 0, 0, false, false, null, Map.of());

  /** A partition's ranges are counted in order, so its offset tells whether this one has been. */
  TopicManifest counting(String partition, long rangeEnd, ParquetFile.Size file) {
    if (counted.getOrDefault(partition, 0L) >= rangeEnd) {
      return this;
    }
    Map<String, Long> offsets = new HashMap<>(counted);
    offsets.put(partition, rangeEnd);
    return new TopicManifest(
        rows + file.rows(),
        bytes + file.bytes(),
        files + 1,
        lateRows + (complete ? file.rows() : 0),
        complete,
        onTime,
        completedAt,
        offsets);
  }

  TopicManifest completed(Instant now, Instant deadline) {
    return complete
        ? this
        : new TopicManifest(
            rows, bytes, files, lateRows, true, !now.isAfter(deadline), now, counted);
  }
}
