package winnow.lake.topics;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.time.LocalDate;
import java.util.HashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.Store;
import winnow.lake.table.ParquetFile;
import winnow.lake.table.Table;

/**
 * The {@code _manifest.json} of one date of a topic.
 *
 * @param lateRows those rows that were added after the date was complete
 * @param lost whether it may lack records that Kafka lost before they were copied
 * @param counted for each topic ID and partition, the offset up to which its files are in the sums
 * @param removed likewise, the offset up to which {@code lake.keep} has taken them out again
 */
record TopicManifest(
    long rows,
    long bytes,
    long files,
    long lateRows,
    boolean complete,
    boolean onTime,
    boolean lost,
    @Nullable Instant completedAt,
    Map<String, Long> counted,
    Map<String, Long> removed) {
  private static final TopicManifest EMPTY =
      new TopicManifest(0, 0, 0, 0, false, false, false, null, Map.of(), Map.of());

  TopicManifest {
    removed = requireNonNullElse(removed, Map.of()); // Release 0.2.0 did not write it.
  }

  static void update(
      Store store, Table<?> table, LocalDate date, UnaryOperator<TopicManifest> change) {
    table.manifest(store, date, TopicManifest.class).update(EMPTY, change);
  }

  /** A partition's ranges are counted in order, so its offset tells whether this one has been. */
  TopicManifest counting(RangeName range, ParquetFile.Size file) {
    if (has(counted, range)) {
      return this;
    }
    return new TopicManifest(
        rows + file.rows(),
        bytes + file.bytes(),
        files + 1,
        lateRows + (complete ? file.rows() : 0),
        complete,
        onTime,
        lost,
        completedAt,
        with(counted, range),
        removed);
  }

  /** Ranges are removed in order too. */
  TopicManifest removing(RangeName range, ParquetFile.Size file) {
    if (has(removed, range)) {
      return this;
    }
    long left = rows - file.rows();
    return new TopicManifest(
        left,
        bytes - file.bytes(),
        files - 1,
        Math.min(lateRows, left),
        complete,
        onTime,
        lost,
        completedAt,
        counted,
        with(removed, range));
  }

  private static boolean has(Map<String, Long> offsets, RangeName range) {
    return offsets.getOrDefault(range.partition(), 0L) >= range.end();
  }

  private static Map<String, Long> with(Map<String, Long> offsets, RangeName range) {
    Map<String, Long> more = new HashMap<>(offsets);
    more.put(range.partition(), range.end());
    return more;
  }

  TopicManifest completed(Instant now, Instant deadline) {
    return complete
        ? this
        : new TopicManifest(
            rows,
            bytes,
            files,
            lateRows,
            true,
            !now.isAfter(deadline),
            lost,
            now,
            counted,
            removed);
  }

  TopicManifest withLoss() {
    return lost
        ? this
        : new TopicManifest(
            rows, bytes, files, lateRows, false, false, true, null, counted, removed);
  }
}
