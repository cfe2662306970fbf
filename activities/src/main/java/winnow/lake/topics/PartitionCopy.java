package winnow.lake.topics;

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
  private final PartitionGoal partitionGoal;
  private final TopicPartition partition;
  private final JsonFile<Progress> progress;
  private long records;
  private long bytes;

  PartitionCopy(TopicArchive.Setup setup, TopicTable table, PartitionGoal partitionGoal) {
    this.setup = setup;
    this.table = table;
    this.partitionGoal = partitionGoal;
    this.partition = new TopicPartition(partitionGoal.topic(), partitionGoal.partition());
    this.progress =
        Progress.file(
            setup.store(),
            partitionGoal.topic(),
            partitionGoal.topicId(),
            partitionGoal.partition());
  }

  /** The records and bytes that this copier added. */
  ParquetFile.Size written() {
    return new ParquetFile.Size(records, bytes);
  }

  /** Takes one step towards the goal's end offset. Returns whether there may be another to take. */
  boolean copyRange(PartitionReader reader) {
    Seen<Progress> seen = progress.see().orElseThrow(() -> Progress.deleted(progress));
    Progress saved = seen.value();
    if (saved.next() >= partitionGoal.endOffset()) {
      return false;
    }
    if (saved.claimed() != null) {
      return finishClaimOfAnother(saved.next(), saved.claimed(), reader).next()
          < partitionGoal.endOffset();
    }
    PartitionReader.Bounds log = reader.bounds(partition);
    if (log.start() > saved.next()) {
      requireSameTopic();
      var unused =
          progress.replace(
              seen, saved.with(loss(saved.next(), log.start())).skippingTo(log.start()));
      return true;
    }
    long until =
        Math.min(
            Math.min(partitionGoal.endOffset(), log.committedEnd()),
            saved.next() + MOST_OFFSETS_A_RANGE);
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
      claim.dates().forEach(date -> publish(saved.next(), claim, date, files));
      return advance(claim).next() < partitionGoal.endOffset();
    }
  }

  /**
   * For a topic ID that Kafka no longer has: counts those files of its last claim that were
   * written.
   */
  void finishWithoutKafka() {
    progress
        .read()
        .ifPresent(
            saved -> {
              if (saved.claimed() != null) {
                var unusedMissing = countThoseWritten(saved.next(), saved.claimed());
                var unusedProgress = advance(saved.claimed());
              }
            });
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
        progress.update(saved -> saved.orElseThrow().with(loss(from, start)));
      }
      files.dates().stream()
          .filter(missing::contains)
          .forEach(date -> publish(from, claim, date, files));
      return advance(claim);
    }
  }

  /** Returns the dates whose files are not in the lake. */
  private List<LocalDate> countThoseWritten(long from, Claim claim) {
    List<LocalDate> missing = new ArrayList<>();
    for (LocalDate date : claim.dates()) {
      ParquetFile.sizeOf(setup.store(), key(from, claim, date))
          .ifPresentOrElse(size -> count(name(from, claim), date, size), () -> missing.add(date));
    }
    return missing;
  }

  private void publish(long from, Claim claim, LocalDate date, RangeFiles files) {
    String key = key(from, claim, date);
    try (ParquetFile<TopicRow> file = files.take(date)) {
      if (setup.store().write(key, file.finish(), null)) {
        records += file.size().rows();
        bytes += file.size().bytes();
        count(name(from, claim), date, file.size());
      } else {
        count(
            name(from, claim),
            date,
            ParquetFile.sizeOf(setup.store(), key)
                .orElseThrow(
                    () ->
                        new LakeException(
                            "Another worker is writing "
                                + key
                                + ". The next pass goes on from there.")));
      }
    }
  }

  private void count(RangeName range, LocalDate date, ParquetFile.Size size) {
    table
        .table()
        .manifest(setup.store(), date, TopicManifest.class)
        .update(manifest -> manifest.orElse(TopicManifest.EMPTY).counting(range, size));
  }

  private Progress advance(Claim claim) {
    return progress.update(saved -> saved.orElseThrow().finishing(claim));
  }

  /**
   * A consumer reads by name, so it would read a topic that was made anew as if it were the old.
   */
  private void requireSameTopic() {
    String id = partitionGoal.topicId();
    if (!id.equals(KafkaTopics.NO_ID)
        && !setup.kafka().describe(partitionGoal.topic()).id().equals(id)) {
      throw new LakeException(
          "The topic "
              + partitionGoal.topic()
              + " was made anew during this pass. The next pass copies it.");
    }
  }

  private RangeName name(long from, Claim claim) {
    return new RangeName(
        partitionGoal.topicId() + "-" + partitionGoal.partition(), from, claim.end());
  }

  private String key(long from, Claim claim, LocalDate date) {
    return table.table().folder(date) + "/" + name(from, claim).file();
  }

  private Loss loss(long from, long logStart) {
    return new Loss(
        setup.clock().millis(),
        "Kafka deleted offsets "
            + from
            + " to "
            + (logStart - 1)
            + " of the topic "
            + partitionGoal.topic()
            + ", partition "
            + partitionGoal.partition()
            + ", before they were copied to the lake.");
  }
}
