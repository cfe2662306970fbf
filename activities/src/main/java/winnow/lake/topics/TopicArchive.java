package winnow.lake.topics;

import com.google.common.collect.Comparators;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import winnow.lake.store.JsonFile;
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
 * @param acknowledged whether a person has acknowledged a loss
 * @param checkpoint runs often, and throws to end the work
 */
public record TopicArchive(
    Setup setup,
    String topic,
    TopicTable table,
    Predicate<Loss> acknowledged,
    Runnable checkpoint) {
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
   * @param grace how long after a day's end its records may still be on their way to Kafka
   * @param rangeBytes about the most bytes of records that go into one file
   */
  public record Setup(
      Store store,
      KafkaTopics kafka,
      ZoneId zone,
      Duration every,
      Duration grace,
      Clock clock,
      long rangeBytes) {}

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
    Instant stopAt = endOfStep();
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
      return copy(partitionGoal, reader, Comparators.min(stopAt, endOfStep()));
    }
  }

  private Instant endOfStep() {
    return setup.clock().instant().plus(LONGEST_STEP);
  }

  private Copied copy(PartitionGoal partitionGoal, PartitionReader reader, Instant stopAt) {
    PartitionCopy copy = new PartitionCopy(setup, table, partitionGoal);
    boolean more;
    do {
      checkpoint.run();
      more = copy.copyRange(reader);
    } while (more && setup.clock().instant().isBefore(stopAt));
    return new Copied(copy.written(), more);
  }

  public Source finish(Goal goal, Instant passBeganAt) {
    List<Progress> saved = new ArrayList<>();
    for (int partition = 0; partition < goal.endOffsets().size(); partition++) {
      saved.add(progress(goal, partition).read().orElseThrow());
    }
    return finish(goal, saved, passBeganAt);
  }

  /**
   * The goal's offsets include those of open transactions, and nothing is copied past one. So a
   * topic that has reached its goal has every record that was sent before the pass began.
   */
  private Source finish(Goal goal, List<Progress> saved, Instant passBeganAt) {
    TopicDays days = new TopicDays(setup, table.table(), checkpoint);
    // Losses are marked first, so that none of their dates is called complete.
    markLosses(goal, saved, days);
    long lag = lag(goal, saved);
    LocalDate through = lag > 0 ? null : days.lastOneOver(passBeganAt);
    if (through != null) {
      markComplete(goal, saved, through, days);
    }
    long copied = saved.stream().mapToLong(Progress::next).sum();
    TopicState state =
        stored()
            .changeState(
                goal.topicId(), known -> known.afterPass(passBeganAt, copied, lag, through));
    return new Source(topic, 0, 0, lag, null, lossesToReport(state, saved));
  }

  private void markLosses(Goal goal, List<Progress> saved, TopicDays days) {
    for (int partition = 0; partition < saved.size(); partition++) {
      Loss loss = saved.get(partition).unmarked();
      if (loss != null) {
        JsonFile<TopicState> state = stored().state();
        Gap gap = days.markLost(loss, state.read().orElseThrow(), openDates(saved).toList());
        state.update(known -> known.with(gap));
        progress(goal, partition).update(progress -> progress.afterMarking(loss));
      }
    }
  }

  private void markComplete(Goal goal, List<Progress> saved, LocalDate through, TopicDays days) {
    TopicState state = stored().state().read().orElseThrow();
    Set<LocalDate> dates = new TreeSet<>();
    openDates(saved).filter(date -> !date.isAfter(through)).forEach(dates::add);
    // A day with no records gets a manifest too, so that a job that waits for it can go on.
    LocalDate before = state.completeThrough();
    if (before != null && before.isBefore(through)) {
      before.plusDays(1).datesUntil(through.plusDays(1)).forEach(dates::add);
    }
    days.markComplete(dates);
    for (Gap gap : days.completeAcknowledged(state.openGaps(), acknowledged, through)) {
      stored().state().update(known -> known.closing(gap));
    }
    for (int partition = 0; partition < saved.size(); partition++) {
      if (!Collections.disjoint(saved.get(partition).openDates(), dates)) {
        progress(goal, partition).update(progress -> progress.without(dates));
      }
    }
  }

  /**
   * A loss that keeps a date from being complete is always among them, so it can be acknowledged.
   */
  private List<Loss> lossesToReport(TopicState state, List<Progress> saved) {
    long since = setup.clock().instant().minus(LOSSES_REPORTED_FOR).toEpochMilli();
    Stream<Loss> recent =
        Stream.concat(
                state.losses().stream(),
                saved.stream().flatMap(progress -> progress.losses().stream()))
            .filter(loss -> loss.foundAt() > since)
            .sorted(Comparator.comparing(Loss::foundAt).reversed())
            .limit(Progress.MOST_LOSSES);
    Map<String, Loss> byText = new LinkedHashMap<>();
    Stream.concat(recent, state.openGaps().stream().map(Gap::loss))
        .forEach(loss -> byText.putIfAbsent(loss.text(), loss));
    return List.copyOf(byText.values());
  }

  private static Stream<LocalDate> openDates(List<Progress> saved) {
    return saved.stream().flatMap(progress -> progress.openDates().stream());
  }

  private static long lag(Goal goal, List<Progress> saved) {
    return IntStream.range(0, saved.size())
        .mapToLong(at -> Math.max(0, goal.endOffsets().get(at) - saved.get(at).next()))
        .sum();
  }

  private JsonFile<Progress> progress(Goal goal, int partition) {
    return stored().progress(goal.topicId(), partition);
  }

  private SavedProgress stored() {
    return new SavedProgress(setup, topic, table);
  }
}
