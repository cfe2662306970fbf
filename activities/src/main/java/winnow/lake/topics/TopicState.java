package winnow.lake.topics;

import static java.util.Comparator.naturalOrder;
import static java.util.Comparator.nullsFirst;
import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Comparators;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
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
 * @param gaps at most one for each date on which a loss was found
 */
public record TopicState(
    String topicId,
    int partitions,
    @Nullable LocalDate completeThrough,
    long copiedOffsets,
    long lag,
    @Nullable Instant checkedAt,
    List<Loss> losses,
    List<Gap> gaps) {

  public TopicState {
    gaps = requireNonNullElse(gaps, List.of()); // Release 0.2.0 did not write it.
  }

  static String folder(String topic) {
    return "_winnow/topics/" + topic;
  }

  public static JsonFile<TopicState> file(Store store, String topic) {
    return new JsonFile<>(store, folder(topic) + "/topic.json", TopicState.class);
  }

  static TopicState first(String topicId) {
    return new TopicState(topicId, 0, null, 0, 0, null, List.of(), List.of());
  }

  TopicState withPartitions(int count) {
    return new TopicState(
        topicId,
        Math.max(partitions, count),
        completeThrough,
        copiedOffsets,
        lag,
        checkedAt,
        losses,
        gaps);
  }

  TopicState withId(String newId) {
    return new TopicState(
        newId, partitions, completeThrough, copiedOffsets, lag, checkedAt, losses, gaps);
  }

  TopicState madeAnew(String newId, Loss loss) {
    return new TopicState(
        newId, 0, completeThrough, 0, 0, checkedAt, Progress.withNewest(losses, loss), gaps);
  }

  /** Whether this date may lack records that Kafka lost. */
  public boolean mayLack(LocalDate date) {
    return gaps.stream().anyMatch(gap -> gap.covers(date));
  }

  List<Gap> openGaps() {
    return gaps.stream().filter(gap -> !gap.closed()).toList();
  }

  /**
   * Losses that were found on one date share a gap, which waits for the newest to be acknowledged.
   */
  TopicState with(Gap gap) {
    Gap earlier =
        gaps.stream().filter(known -> known.last().equals(gap.last())).findAny().orElse(gap);
    return replacing(
        earlier,
        new Gap(
            earlier.loss().foundAt() > gap.loss().foundAt() ? earlier.loss() : gap.loss(),
            Comparators.min(earlier.first(), gap.first()),
            gap.last(),
            false));
  }

  TopicState closing(Gap gap) {
    return gaps.contains(gap)
        ? replacing(gap, new Gap(gap.loss(), gap.first(), gap.last(), true))
        : this;
  }

  private TopicState replacing(Gap old, Gap gap) {
    List<Gap> all =
        Stream.concat(gaps.stream().filter(known -> !known.equals(old)), Stream.of(gap)).toList();
    return new TopicState(
        topicId, partitions, completeThrough, copiedOffsets, lag, checkedAt, losses, all);
  }

  /** A pass that began before the last one that is recorded changes nothing. */
  TopicState afterPass(Instant beganAt, long copied, long left, @Nullable LocalDate through) {
    if (checkedAt != null && checkedAt.isAfter(beganAt)) {
      return this;
    }
    LocalDate complete = Comparators.max(completeThrough, through, nullsFirst(naturalOrder()));
    return new TopicState(topicId, partitions, complete, copied, left, beganAt, losses, gaps);
  }
}
