package winnow.workflows.runtime.lake;

import static java.util.Objects.requireNonNull;

import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.failure.ActivityFailure;
import io.temporal.failure.CanceledFailure;
import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.workflows.ArchiveResult;
import winnow.workflows.ArchiveResult.Source;
import winnow.workflows.ArchiveWorkflow;
import winnow.workflows.activity.ArchiveActivities;
import winnow.workflows.activity.ArchiveActivities.Copied;
import winnow.workflows.activity.ArchiveActivities.Goal;
import winnow.workflows.activity.ArchiveActivities.PartitionGoal;
import winnow.workflows.activity.ArchiveActivities.Plan;
import winnow.workflows.activity.ArchiveActivities.Started;
import winnow.workflows.format.Text;

/**
 * Hands out the steps of a pass. Progress is kept in the lake and not here, so a pass may be reset,
 * terminated or run beside another.
 */
public final class ArchiveWorkflowImpl implements ArchiveWorkflow {
  /** Temporal allows 2,000 pending activities. */
  private static final int MOST_PARTITIONS_AT_ONCE = 500;

  /** Temporal ends a history at 51,200 events. Past this, the backlog waits for the next pass. */
  private static final int MOST_EVENTS = 30_000;

  private final Map<String, Source> sources = new LinkedHashMap<>();
  private ArchiveResult earlier = ArchiveResult.empty(0);

  @Override
  public ArchiveResult archive(@Nullable ArchiveResult soFar) {
    Workflow.setCurrentDetails("Waiting for a worker that has `lake` in its configuration.");
    List<Promise<Void>> steps = new ArrayList<>();
    if (soFar == null) {
      steps.add(note(Source.LEDGER, Async.function(step("Export changed dates")::exportLedger)));
    }
    Plan plan = step("List the topics").planArchive(soFar == null ? null : soFar.lastTopic());
    earlier = soFar == null ? ArchiveResult.empty(plan.now()) : soFar;
    add(new Source(Source.TOPIC_LIST, 0, 0, 0, plan.failure(), List.of()));
    copyTopics(plan);
    if (!plan.more()) {
      steps.add(note(Source.OLD_DATES, Async.function(step("Apply lake.keep")::deleteOldDates)));
    }
    Promise.allOf(steps).get();
    step("Record the results")
        .recordArchive(
            List.copyOf(sources.values()),
            earlier.beganAt(),
            !plan.more() && plan.failure() == null);
    ArchiveResult result =
        earlier.plus(
            sources.values(),
            plan.topics().isEmpty()
                ? earlier.lastTopic()
                : plan.topics().get(plan.topics().size() - 1));
    if (plan.more()) {
      Workflow.continueAsNew(result);
    }
    return result;
  }

  private void copyTopics(Plan plan) {
    List<Goal> goals = new ArrayList<>();
    Deque<PartitionGoal> backlog = new ArrayDeque<>();
    List<Promise<Void>> steps = new ArrayList<>();
    for (String topic : plan.topics()) {
      Promise<Started> start = Async.function(step(topic)::startTopic, topic, earlier.beganAt());
      steps.add(note(topic, start.thenApply(started -> queuePartitions(started, goals, backlog))));
    }
    Promise.allOf(steps).get();
    while (!backlog.isEmpty() && Workflow.getInfo().getHistoryLength() < MOST_EVENTS) {
      steps.clear();
      for (int left = Math.min(backlog.size(), MOST_PARTITIONS_AT_ONCE); left > 0; left--) {
        steps.add(copy(backlog.remove(), backlog, plan.stopAt()));
      }
      Promise.allOf(steps).get();
    }
    steps.clear();
    for (Goal goal : goals) {
      steps.add(
          note(
              goal.topic(),
              Async.function(step(goal.topic())::finishTopic, goal, earlier.beganAt())));
    }
    Promise.allOf(steps).get();
  }

  private static Source queuePartitions(
      Started started, List<Goal> goals, Deque<PartitionGoal> backlog) {
    Goal goal = started.goal();
    if (goal != null) {
      goals.add(goal);
      for (int partition : started.partitions()) {
        backlog.add(
            new PartitionGoal(
                goal.topic(), goal.topicId(), partition, goal.endOffsets().get(partition)));
      }
    }
    return started.soFar();
  }

  private Promise<Void> copy(
      PartitionGoal partitionGoal, Deque<PartitionGoal> backlog, long stopAt) {
    Promise<Copied> copy =
        Async.function(
            step(partitionGoal.topic() + ", partition " + partitionGoal.partition())::copyPartition,
            partitionGoal,
            stopAt);
    return note(
        partitionGoal.topic(),
        copy.thenApply(
            copied -> {
              if (copied.more() && Workflow.currentTimeMillis() < stopAt) {
                backlog.add(partitionGoal);
              }
              // A partition knows only its own lag, so the topic's is estimated until it is
              // finished.
              Source part = copied.source();
              long lag =
                  Math.max(
                      0, requireNonNull(sources.get(partitionGoal.topic())).lag() - part.records());
              return new Source(
                  part.name(), part.records(), part.bytes(), lag, part.failure(), part.losses());
            }));
  }

  /** Adds a step's result to its source. A step that fails holds up no other. */
  private Promise<Void> note(String name, Promise<Source> step) {
    return step.handle(
        (source, failure) -> {
          if (failure instanceof ActivityFailure && failure.getCause() instanceof CanceledFailure) {
            throw failure;
          }
          add(
              failure == null
                  ? source
                  : Source.failed(
                      name, "No worker finished this step. The workers' logs say why."));
          return null;
        });
  }

  private void add(Source source) {
    sources.merge(source.name(), source, Source::then);
    Workflow.setCurrentDetails(page(earlier.plus(sources.values(), null)));
  }

  /** Failures can quote a server, so they are shown as code and cannot become links or images. */
  private static String page(ArchiveResult result) {
    StringBuilder page = new StringBuilder(result.summary());
    page.append(
        "\n\n| Source | Records | Bytes | Lag | Failure |\n| --- | ---: | ---: | ---: | --- |\n");
    for (Source source : result.sources()) {
      String failure = source.failure();
      page.append("| `" + source.name() + "` | " + source.records() + " | " + source.bytes());
      page.append(" | " + source.lag() + " | ");
      page.append(failure == null ? "" : "`" + failure.replaceAll("[`|]", " ") + "`")
          .append(" |\n");
    }
    return page.toString();
  }

  /** Temporal repeats a step only if its worker stopped or died. */
  private static ArchiveActivities step(String summary) {
    return Workflow.newActivityStub(
        ArchiveActivities.class,
        ActivityOptions.newBuilder()
            .setTaskQueue(ArchiveActivities.taskQueueFor(Workflow.getInfo().getTaskQueue()))
            .setScheduleToStartTimeout(Duration.ofDays(1))
            .setStartToCloseTimeout(Duration.ofHours(6))
            .setHeartbeatTimeout(Duration.ofSeconds(20))
            .setRetryOptions(RetryOptions.newBuilder().setMaximumAttempts(6).build())
            .setSummary(Text.line(summary, 200))
            .build());
  }
}
