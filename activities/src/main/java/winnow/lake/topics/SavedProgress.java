package winnow.lake.topics;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.UnaryOperator;
import winnow.lake.store.JsonFile;
import winnow.lake.topics.KafkaTopics.Description;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.activity.ArchiveActivities.Goal;
import winnow.workflows.activity.ArchiveActivities.PartitionGoal;

/** A topic's state and its partitions' progress in the lake, kept in step with what Kafka has. */
record SavedProgress(TopicArchive.Setup setup, String topic, TopicTable table) {
  /** Returns each partition's progress, after saving one for any partition that has none. */
  List<Progress> prepare(Description described) {
    TopicState state = state().update(TopicState.first(described.id()), known -> known);
    if (!state.topicId().equals(described.id())) {
      state =
          state.topicId().equals(KafkaTopics.NO_ID)
              ? adoptId(state, described.id())
              : replaceId(state, described.id());
    }
    // What Kafka deleted before the lake first saw the topic is no loss. In a partition that came
    // later it is, so that one starts at zero.
    List<Long> starts =
        state.partitions() == 0
            ? setup.kafka().startOffsets(described)
            : Collections.nCopies(described.partitions(), 0L);
    List<Progress> saved = new ArrayList<>();
    for (int partition = 0; partition < described.partitions(); partition++) {
      JsonFile<Progress> file = progress(described.id(), partition);
      Progress first = Progress.startingAt(starts.get(partition));
      saved.add(
          partition < state.partitions()
              ? file.read().orElseThrow(() -> Progress.deleted(file))
              : file.update(first, known -> known));
    }
    if (state.partitions() < described.partitions()) {
      changeState(described.id(), known -> known.withPartitions(described.partitions()));
    }
    return saved;
  }

  /** The broker was upgraded and has given the topic an ID. Its offsets go on as they were. */
  private TopicState adoptId(TopicState old, String newId) {
    for (int partition = 0; partition < old.partitions(); partition++) {
      JsonFile<Progress> file = progress(old.topicId(), partition);
      Progress.Claim claim = file.read().orElseThrow(() -> Progress.deleted(file)).claimed();
      if (claim != null) {
        PartitionGoal goal = new PartitionGoal(topic, old.topicId(), partition, claim.end());
        try (PartitionReader reader = setup.kafka().reader(() -> {})) {
          var unused = new PartitionCopy(setup, table, goal).copyRange(reader);
        }
      }
      progress(newId, partition).update(file.read().orElseThrow(), known -> known);
    }
    return changeState(old.topicId(), state -> state.withId(newId));
  }

  private TopicState replaceId(TopicState old, String newId) {
    for (int partition = 0; partition < old.partitions(); partition++) {
      new PartitionCopy(setup, table, new PartitionGoal(topic, old.topicId(), partition, 0))
          .finishWithoutKafka();
    }
    String text =
        "The topic %s was deleted and made anew, with the ID %s.".formatted(topic, newId)
            + " Records that the old one got after its last pass are not in the lake, and offsets start again.";
    Loss loss = new Loss(setup.clock().millis(), text);
    Gap gap = new TopicDays(setup, table.table(), () -> {}).markLost(loss, old, List.of());
    return changeState(old.topicId(), state -> state.madeAnew(newId, loss).with(gap));
  }

  /** Changes nothing if the topic has got another ID meanwhile. */
  @CanIgnoreReturnValue
  TopicState changeState(String topicId, UnaryOperator<TopicState> change) {
    return state().update(known -> known.topicId().equals(topicId) ? change.apply(known) : known);
  }

  Progress noteTruncation(Goal goal, int partition, long next) {
    String text =
        "The log of the topic %s, partition %s, has gone back to before the saved offset %s."
                .formatted(topic, partition, next)
            + " Records that it gets below that offset are not copied to the lake.";
    Loss loss = new Loss(setup.clock().millis(), text);
    return progress(goal.topicId(), partition).update(saved -> saved.with(loss));
  }

  JsonFile<TopicState> state() {
    return TopicState.file(setup.store(), topic);
  }

  JsonFile<Progress> progress(String topicId, int partition) {
    return Progress.file(setup.store(), topic, topicId, partition);
  }
}
