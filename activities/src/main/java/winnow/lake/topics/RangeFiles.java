package winnow.lake.topics;

import static java.util.Objects.requireNonNull;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.ScratchFile;
import winnow.lake.table.ParquetFile;

/**
 * Turns a range of records into one Parquet file for each date, in memory that does not grow with
 * the dates. The first record's date is written as the records come. The others wait on disk, and
 * their files are made one at a time.
 */
final class RangeFiles implements AutoCloseable {
  private static final int READ_AHEAD_BYTES = 1024;

  private final TopicTable table;
  private final RecordDates dates;
  private final Map<LocalDate, LongStream.Builder> waitingAt = new HashMap<>();
  private @Nullable ScratchFile waiting;
  private @Nullable LocalDate firstDate;
  private @Nullable ParquetFile<TopicRow> firstFile;

  RangeFiles(TopicTable table, ZoneId zone) {
    this.table = table;
    this.dates = new RecordDates(zone);
  }

  void add(KafkaRecord record) {
    LocalDate date = dates.of(record.timestamp());
    if (firstFile == null) {
      firstDate = date;
      firstFile = new ParquetFile<>(table.table());
    }
    if (date.equals(firstDate)) {
      firstFile.add(table.row(record));
      return;
    }
    if (waiting == null) {
      waiting = new ScratchFile();
    }
    waitingAt.computeIfAbsent(date, unused -> LongStream.builder()).add(waiting.size());
    try {
      byte[] bytes = record.serialized();
      waiting.append(bytes, 0, bytes.length);
    } catch (IOException e) {
      throw ScratchFile.failure(e);
    }
  }

  /** The dates that have records. The first record's comes first, to free its memory soonest. */
  List<LocalDate> dates() {
    return Stream.concat(Stream.ofNullable(firstDate), waitingAt.keySet().stream().sorted())
        .toList();
  }

  /** The file of one of {@link #dates}, for the caller to close. Each can be taken once. */
  ParquetFile<TopicRow> take(LocalDate date) {
    if (date.equals(firstDate)) {
      return requireNonNull(firstFile);
    }
    ParquetFile<TopicRow> file = new ParquetFile<>(table.table());
    try {
      PrimitiveIterator.OfLong positions =
          requireNonNull(waitingAt.remove(date)).build().iterator();
      while (positions.hasNext()) {
        file.add(table.row(waitingRecord(positions.nextLong())));
      }
      return file;
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private KafkaRecord waitingRecord(long position) {
    try {
      return KafkaRecord.read(
          new DataInputStream(
              new BufferedInputStream(requireNonNull(waiting).openAt(position), READ_AHEAD_BYTES)));
    } catch (IOException e) {
      throw ScratchFile.failure(e);
    }
  }

  @Override
  public void close() {
    try (ScratchFile unusedWaiting = waiting;
        ParquetFile<TopicRow> unusedFile = firstFile) {
      waitingAt.clear();
    }
  }
}
