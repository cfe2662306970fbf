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
import java.util.function.Consumer;
import java.util.function.ToLongFunction;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.ScratchFile;
import winnow.lake.table.ParquetFile;
import winnow.lake.table.Table;

/**
 * Turns a range of records into one Parquet file for each date, in memory that does not grow with
 * the dates. The first record's date is written as the records come. The others wait on disk, and
 * their files are made one at a time.
 */
final class RangeFiles implements AutoCloseable {
  private static final int READ_AHEAD_BYTES = 1024;

  private final TopicTable table;
  private final Table<TopicRow> columns;
  private final RecordDates dates;
  private final Map<LocalDate, LongStream.Builder> waitingAt = new HashMap<>();
  private @Nullable ScratchFile waiting;
  private long end;
  private @Nullable LocalDate firstDate;
  private @Nullable ParquetFile<TopicRow> firstFile;

  private RangeFiles(TopicTable table, ZoneId zone) {
    this.table = table;
    this.columns = table.table();
    this.dates = new RecordDates(zone);
  }

  /**
   * {@code reading} hands over a range's records, and returns the offset after them. A file's
   * columns are fixed at its first row, so a range that brings new ones is read a second time.
   */
  static RangeFiles of(
      TopicTable table, ZoneId zone, ToLongFunction<Consumer<KafkaRecord>> reading) {
    while (true) {
      RangeFiles files = new RangeFiles(table, zone);
      try {
        files.end = reading.applyAsLong(files::add);
      } catch (RuntimeException e) {
        files.close();
        throw e;
      }
      if (!files.lackColumns()) {
        return files;
      }
      files.close();
    }
  }

  private boolean lackColumns() {
    return table.table().columns().size() > columns.columns().size();
  }

  /** The first offset after the range. */
  long end() {
    return end;
  }

  private void add(KafkaRecord record) {
    table.learnSchemaOf(record);
    if (lackColumns()) {
      return;
    }
    LocalDate date = dates.of(record.timestamp());
    if (firstFile == null) {
      firstDate = date;
      firstFile = new ParquetFile<>(columns);
    }
    if (date.equals(firstDate)) {
      firstFile.add(table.row(record));
      return;
    }
    if (waiting == null) {
      waiting = new ScratchFile();
    }
    waitingAt.computeIfAbsent(date, unused -> LongStream.builder()).add(waiting.size());
    byte[] bytes = record.serialized();
    waiting.append(bytes, 0, bytes.length);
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
    ParquetFile<TopicRow> file = new ParquetFile<>(columns);
    try {
      LongStream positions = requireNonNull(waitingAt.remove(date)).build();
      positions.forEach(position -> file.add(table.row(waitingRecord(position))));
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
