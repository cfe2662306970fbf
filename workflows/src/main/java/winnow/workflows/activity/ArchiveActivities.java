package winnow.workflows.activity;

import io.temporal.activity.ActivityInterface;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.ArchiveResult.Source;

/**
 * The steps of a pass. They run on a task queue of their own, so they never take a collection's
 * slot. Each can run any number of times, or twice at once. Each returns what went wrong instead of
 * throwing it, since the next pass tries again. Times are in milliseconds since 1970.
 */
@ActivityInterface
public interface ArchiveActivities {
  static String taskQueueFor(String collectionQueue) {
    return collectionQueue + "+archive"; // No configured task queue has a plus sign.
  }

  /**
   * The topics of one run.
   *
   * @param stopAt when to leave what remains of a backlog to the next pass
   * @param more whether topics follow these
   * @param failure why there are no topics, or null
   */
  record Plan(long now, long stopAt, List<String> topics, boolean more, @Nullable String failure) {}

  /**
   * What a pass is to copy of a topic: each partition up to the offset that it had at the start.
   */
  record Goal(String topic, String topicId, List<Long> endOffsets) {}

  /** A topic's first step. It has a goal and partitions only if it left them to a step each. */
  record Started(Source soFar, @Nullable Goal goal, List<Integer> partitions) {}

  /** One partition of a {@link Goal}. */
  record PartitionGoal(String topic, String topicId, int partition, long endOffset) {}

  /** {@code more} says that it stopped early, to free its slot for other partitions. */
  record Copied(Source source, boolean more) {}

  /** Finds the next topics after this one, and gives new ones their tables. */
  Plan planArchive(@Nullable String afterTopic);

  /** Exports each date that has changed. */
  Source exportLedger();

  /** Copies and finishes a topic that has little new, or else says what there is to copy. */
  Started startTopic(String topic, long passBeganAt);

  Copied copyPartition(PartitionGoal partitionGoal, long stopAt);

  /** Marks the topic's finished days as complete, if the goal was reached. */
  Source finishTopic(Goal goal, long passBeganAt);

  /** Deletes the dates that are older than {@code lake.keep}. */
  Source deleteOldDates();

  /** Stores the results in the ledger, for the list of problems and the metrics. */
  void recordArchive(List<Source> sources, long passBeganAt, boolean sawAllTopics);
}
