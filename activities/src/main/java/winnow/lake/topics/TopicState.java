package winnow.lake.topics;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.JsonFile;
import winnow.lake.store.Store;
import winnow.workflows.ArchiveResult.Loss;

/**
 * What the lake knows of a topic's name.
 *
 * @param topicId the ID that the name had last. A topic that is made anew gets another.
 * @param partitions how many of that ID's partitions have their progress saved
 * @param completeThrough the last date that a pass has found complete, if any
 * @param copiedOffsets the sum of the partitions' saved offsets after the last pass
 * @param lag what that pass left to be copied
 * @param checkedAt when that pass began, if there was one
 * @param losses from topics that had this name before
 */
public record TopicState(
    String topicId,
    int partitions,
    @Nullable LocalDate completeThrough,
    long copiedOffsets,
    long lag,
    @Nullable Instant checkedAt,
    List<Loss> losses) {

  static String folder(String topic) {
    return "_winnow/topics/" + topic;
  }

  public static JsonFile<TopicState> file(Store store, String topic) {
    return new JsonFile<>(store, folder(topic) + "/topic.json", TopicState.class);
  }

  static TopicState first(String topicId) {
    return new TopicState(topicId, 0, null, 0, 0, null, List.of());
  }

  TopicState withPartitions(int count) {
    return new TopicState(
        topicId,
        Math.max(partitions, count),
        completeThrough,
        copiedOffsets,
        lag,
        checkedAt,
        losses);
  }

  TopicState madeAnew(String newId, Loss loss) {
    return new TopicState(
        newId, 0, completeThrough, 0, 0, checkedAt, Progress.withNewest(losses, loss));
  }

  /** A pass that began before the last one that is recorded changes nothing. */
  TopicState afterPass(Instant beganAt, long copied, long left, @Nullable LocalDate through) {
    return checkedAt != null && checkedAt.isAfter(beganAt)
        ? this
        : new TopicState(
            topicId,
            partitions,
            through == null ? completeThrough : through,
            copied,
            left,
            beganAt,
            losses);
  }
}
