package winnow.lake.topics;

import com.google.common.primitives.Longs;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import org.apache.kafka.common.TopicPartition;
import winnow.lake.store.JsonFile;
import winnow.lake.store.JsonFile.Seen;
import winnow.lake.store.LakeException;
import winnow.lake.table.ParquetFile;
import winnow.lake.topics.Progress.Claim;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.ArchiveResult.Source;
import winnow.workflows.activity.ArchiveActivities.PartitionGoal;

/**
 * Copies one partition, a range of offsets at a time.
 *
 * <ol>
 *   <li>Read records from the saved offset into local files.
 *   <li>Claim the range with a conditional write. Of two copiers one wins, and the other drops what
 *       it read. From here on the names of the range's files are fixed.
 *   <li>Write each file, unless it is there, and count it in its date's manifest, unless it has
 *       been.
 *   <li>Move the saved offset to the end of the range.
 * </ol>
 *
 * <p>Whoever finds a claim finishes it, so a copier may die or freeze at any point. No file is ever
 * replaced, so a slow copier that saw fewer records, after a compaction, cannot undo a faster one.
 */
final class PartitionCopy {
  /** Bounds the index of records that wait on disk. */
  private static final long MOST_OFFSETS_A_RANGE = 1_000_000;

  private final TopicArchive.Setup setup;
  private final TopicTable table;
  private final PartitionGoal goal;
  private final TopicPartition partition;
  private final JsonFile<Progress> progress;
  private Source written;

  PartitionCopy(TopicArchive.Setup setup, TopicTable table, PartitionGoal goal) {
    this.setup = setup;
    this.table = table;
    this.goal = goal;
    this.partition = new TopicPartition(goal.topic(), goal.partition());
    this.progress = Progress.file(setup.store(), goal.topic(), goal.topicId(), goal.partition());
    this.written = Source.done(goal.topic(), 0, 0);
  }

  /** The records and bytes that this copier added. */
  Source written() {
    return written;
  }

  /** Takes one step towards the goal's end offset. Returns whether there may be another to take. */
  boolean copyRange(PartitionReader reader) {
    Seen<Progress> seen = progress.see().orElseThrow(() -> Progress.deleted(progress));
    Progress saved = seen.value();
    if (saved.next() >= goal.endOffset()) {
      return false;
    }
    if (saved.claimed() != null) {
      return finishClaimOfAnother(saved.next(), saved.claimed(), reader).next() < goal.endOffset();
    }
    PartitionReader.Bounds log = reader.bounds(partition);
    if (log.start() > saved.next()) {
      requireSameTopic();
      progress.replace(seen, saved.with(loss(saved.next(), log.start())).skippingTo(log.start()));
      return true;
    }
    long until =
        Longs.min(goal.endOffset(), log.committedEnd(), saved.next() + MOST_OFFSETS_A_RANGE);
    if (until <= saved.next()) {
      return false; // An open transaction is in the way.
    }
    try (RangeFiles files =
        RangeFiles.of(
            table,
            setup.zone(),
            each -> reader.read(partition, saved.next(), until, setup.rangeBytes(), each))) {
      requireSameTopic();
      Claim claim = new Claim(files.end(), setup.zone(), files.dates());
      if (!progress.replace(seen, saved.claiming(claim))) {
        return true;
      }
      claim.dates().forEach(date -> publish(name(saved.next(), claim), date, files));
      return advance(claim).next() < goal.endOffset();
    }
  }

  /**
   * For a topic ID that Kafka no longer has: counts those files of its last claim that were
   * written.
   */
  void finishWithoutKafka() {
    Progress saved = progress.read().orElse(null);
    if (saved != null && saved.claimed() != null) {
      var unusedMissing = countThoseWritten(saved.next(), saved.claimed());
      var unusedProgress = advance(saved.claimed());
    }
  }

  private Progress finishClaimOfAnother(long from, Claim claim, PartitionReader reader) {
    List<LocalDate> missing = countThoseWritten(from, claim);
    if (missing.isEmpty()) {
      return advance(claim);
    }
    long start = Math.min(Math.max(from, reader.bounds(partition).start()), claim.end());
    try (RangeFiles files =
        RangeFiles.of(
            table,
            claim.zone(),
            each -> reader.read(partition, start, claim.end(), Long.MAX_VALUE, each))) {
      requireSameTopic();
      if (start > from) {
        progress.update(saved -> saved.with(loss(from, start)));
      }
      files.dates().stream()
          .filter(missing::contains)
          .forEach(date -> publish(name(from, claim), date, files));
      return advance(claim);
    }
  }

  /** Returns the dates whose files are not in the lake. */
  private List<LocalDate> countThoseWritten(long from, Claim claim) {
    RangeName range = name(from, claim);
    List<LocalDate> missing = new ArrayList<>();
    for (LocalDate date : claim.dates()) {
      if (!countIfWritten(range, date)) {
        missing.add(date);
      }
    }
    return missing;
  }

  private void publish(RangeName range, LocalDate date, RangeFiles files) {
    String key = range.key(table.table(), date);
    try (ParquetFile<TopicRow> file = files.take(date)) {
      if (setup.store().write(key, file.finish(), null)) {
        written = written.then(Source.done(goal.topic(), file.size().rows(), file.size().bytes()));
        count(range, date, file.size());
      } else if (!countIfWritten(range, date)) {
        throw new LakeException(
            "Another worker is writing " + key + ". The next pass goes on from there.");
      }
    }
  }

  private boolean countIfWritten(RangeName range, LocalDate date) {
    var size = ParquetFile.sizeOf(setup.store(), range.key(table.table(), date));
    size.ifPresent(found -> count(range, date, found));
    return size.isPresent();
  }

  private void count(RangeName range, LocalDate date, ParquetFile.Size size) {
    TopicManifest.update(setup.store(), table.table(), date, day -> day.counting(range, size));
  }

  private Progress advance(Claim claim) {
    return progress.update(saved -> saved.finishing(claim));
  }

  /**
   * A consumer reads by name, so it would read a topic that was made anew as if it were the old.
   */
  private void requireSameTopic() {
    String id = goal.topicId();
    if (!id.equals(KafkaTopics.NO_ID) && !setup.kafka().describe(goal.topic()).id().equals(id)) {
      throw new LakeException(
          "The topic "
              + goal.topic()
              + " was made anew during this pass. The next pass copies it.");
    }
  }

  private RangeName name(long from, Claim claim) {
    return new RangeName(goal.topicId() + "-" + goal.partition(), from, claim.end());
  }

  private Loss loss(long from, long logStart) {
    return new Loss(
        setup.clock().millis(),
        "Kafka deleted offsets %s to %s of the topic %s, partition %s, before they were copied to the lake."
            .formatted(from, logStart - 1, goal.topic(), goal.partition()));
  }
}
