package winnow.lake.topics;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import winnow.lake.store.Store;
import winnow.lake.topics.KafkaTopics.Description;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.ArchiveResult.Source;
import winnow.workflows.activity.ArchiveActivities.Copied;
import winnow.workflows.activity.ArchiveActivities.Goal;
import winnow.workflows.activity.ArchiveActivities.PartitionGoal;
import winnow.workflows.activity.ArchiveActivities.Started;

/**
 * One topic's part in a pass: finding what is new, copying it, and marking days as complete.
 *
 * @param checkpoint runs often, and throws to end the work
 */
public record TopicArchive(Setup setup, String topic, TopicTable table, Runnable checkpoint) {
  /**
   * A backlog up to this many offsets takes less time to copy in one step than in a step for each
   * partition.
   */
  private static final long SMALL_BACKLOG = 10_000;

  /** How long a loss is reported, so that a ledger that was out of reach still learns of it. */
  private static final Duration LOSSES_REPORTED_FOR = Duration.ofDays(30);

  /** How long a step copies before it frees its slot for other topics. */
  private static final Duration LONGEST_STEP = Duration.ofMinutes(2);

  /**
   * What all topics share.
   *
   * @param every the time between passes
   * @param rangeBytes about the most bytes of records that go into one file
   */
  public record Setup(
      Store store, KafkaTopics kafka, ZoneId zone, Duration every, Clock clock, long rangeBytes) {}

  public Started start(Instant passBeganAt) {
    Description described = setup.kafka().describe(topic);
    List<Progress> saved = stored().prepare(described);
    // Asked for after the progress was read, so that no other copier can be ahead of them.
    Goal goal = new Goal(topic, described.id(), setup.kafka().endOffsets(described));
    List<Integer> behind = new ArrayList<>();
    for (int partition = 0; partition < saved.size(); partition++) {
      long end = goal.endOffsets().get(partition);
      if (end > saved.get(partition).next()) {
        behind.add(partition);
      } else if (end < saved.get(partition).next()) {
        saved.set(partition, stored().noteTruncation(goal, partition, saved.get(partition).next()));
      }
    }
    Source soFar = new Source(topic, 0, 0, lag(goal, saved), null, List.of());
    if (soFar.lag() > SMALL_BACKLOG) {
      return new Started(soFar, goal, behind);
    }
    Instant stopAt = setup.clock().instant().plus(LONGEST_STEP);
    try (PartitionReader reader = setup.kafka().reader(checkpoint)) {
      for (int partition : behind) {
        PartitionGoal partitionGoal =
            new PartitionGoal(topic, goal.topicId(), partition, goal.endOffsets().get(partition));
        soFar = soFar.then(copy(partitionGoal, reader, stopAt).source());
      }
    }
    return new Started(
        soFar.then(behind.isEmpty() ? finish(goal, saved, passBeganAt) : finish(goal, passBeganAt)),
        null,
        List.of());
  }

  /** Copies at least one range, and goes on until {@code stopAt} or for {@link #LONGEST_STEP}. */
  public Copied copy(PartitionGoal partitionGoal, Instant stopAt) {
    try (PartitionReader reader = setup.kafka().reader(checkpoint)) {
      return copy(
          partitionGoal,
          reader,
          Collections.min(List.of(stopAt, setup.clock().instant().plus(LONGEST_STEP))));
    }
  }

  private Copied copy(PartitionGoal partitionGoal, PartitionReader reader, Instant stopAt) {
    PartitionCopy copy = new PartitionCopy(setup, table, partitionGoal);
    boolean more;
    do {
      checkpoint.run();
      more = copy.copyRange(reader);
    } while (more && setup.clock().instant().isBefore(stopAt));
    return new Copied(Source.done(topic, copy.written().rows(), copy.written().bytes()), more);
  }

  public Source finish(Goal goal, Instant passBeganAt) {
    return finish(
        goal,
        IntStream.range(0, goal.endOffsets().size())
            .mapToObj(
                partition -> stored().progress(goal.topicId(), partition).read().orElseThrow())
            .toList(),
        passBeganAt);
  }

  /**
   * The goal's offsets include those of open transactions, and nothing is copied past one. So a
   * topic that has reached its goal has every record that was sent before the pass began.
   */
  private Source finish(Goal goal, List<Progress> saved, Instant passBeganAt) {
    long lag = lag(goal, saved);
    LocalDate through =
        lag > 0 ? null : LocalDate.ofInstant(passBeganAt, setup.zone()).minusDays(1);
    if (through != null) {
      markComplete(goal, saved, through);
    }
    long copied = saved.stream().mapToLong(Progress::next).sum();
    TopicState state =
        stored()
            .state()
            .update(
                known ->
                    known.orElseThrow().topicId().equals(goal.topicId())
                        ? known.orElseThrow().afterPass(passBeganAt, copied, lag, through)
                        : known.orElseThrow());
    long since = setup.clock().instant().minus(LOSSES_REPORTED_FOR).toEpochMilli();
    List<Loss> losses =
        Stream.concat(
                state.losses().stream(),
                saved.stream().flatMap(progress -> progress.losses().stream()))
            .filter(loss -> loss.foundAt() > since)
            .sorted(Comparator.comparing(Loss::foundAt).reversed())
            .limit(Progress.MOST_LOSSES)
            .toList();
    return new Source(topic, 0, 0, lag, null, losses);
  }

  private void markComplete(Goal goal, List<Progress> saved, LocalDate through) {
    Set<LocalDate> dates = new TreeSet<>();
    saved.forEach(
        progress ->
            progress.openDates().stream()
                .filter(date -> !date.isAfter(through))
                .forEach(dates::add));
    // A day with no records gets a manifest too, so that a job that waits for it can go on.
    LocalDate before = stored().state().read().orElseThrow().completeThrough();
    if (before != null && before.isBefore(through)) {
      before.plusDays(1).datesUntil(through.plusDays(1)).forEach(dates::add);
    }
    for (LocalDate date : dates) {
      checkpoint.run();
      Instant deadline =
          date.plusDays(1)
              .atStartOfDay(setup.zone())
              .toInstant()
              .plus(setup.every().multipliedBy(2));
      table
          .table()
          .manifest(setup.store(), date, TopicManifest.class)
          .update(
              manifest ->
                  manifest
                      .orElse(TopicManifest.EMPTY)
                      .completed(setup.clock().instant(), deadline));
    }
    for (int partition = 0; partition < saved.size(); partition++) {
      if (!Collections.disjoint(saved.get(partition).openDates(), dates)) {
        stored()
            .progress(goal.topicId(), partition)
            .update(progress -> progress.orElseThrow().without(dates));
      }
    }
  }

  private static long lag(Goal goal, List<Progress> saved) {
    return IntStream.range(0, saved.size())
        .mapToLong(
            partition ->
                Math.max(0, goal.endOffsets().get(partition) - saved.get(partition).next()))
        .sum();
  }

  private SavedProgress stored() {
    return new SavedProgress(setup, topic, table);
  }
}
