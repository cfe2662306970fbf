package winnow.lake;

import com.google.common.collect.Comparators;
import com.google.common.collect.Lists;
import io.micrometer.core.instrument.MeterRegistry;
import io.temporal.activity.Activity;
import io.temporal.activity.ActivityExecutionContext;
import io.temporal.client.ActivityCompletionException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.kafka.KafkaUnavailableException;
import winnow.lake.export.LedgerExport;
import winnow.lake.store.LakeException;
import winnow.lake.topics.TopicArchive;
import winnow.ledger.archive.ArchiveLog;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.workflows.ArchiveResult.Loss;
import winnow.workflows.ArchiveResult.Source;
import winnow.workflows.activity.ArchiveActivities;
import winnow.workflows.format.Text;

/** Runs the steps of a pass, heartbeats meanwhile, and turns what goes wrong into a result. */
public final class ArchiveActivitiesImpl implements ArchiveActivities, AutoCloseable {
  private static final Logger LOG = LoggerFactory.getLogger(ArchiveActivitiesImpl.class);

  /** Keeps one run's history and payloads well within Temporal's limits. */
  private static final int TOPICS_A_RUN = 500;

  /**
   * A pass leaves its backlog to the next one after {@code lake.every}, but never sooner than this.
   */
  private static final Duration SHORTEST_PASS = Duration.ofMinutes(15);

  private final Lake lake;
  private final Ledger ledger;
  private final String taskQueue;
  private final boolean collects;
  private final Predicate<Loss> acknowledged;
  private final MeterRegistry metrics;
  private final ScheduledExecutorService heartbeats = Executors.newSingleThreadScheduledExecutor();

  /**
   * {@code collects} is false without a provider. An empty ledger then gets no tables in the lake.
   */
  public ArchiveActivitiesImpl(
      Lake lake,
      Ledger ledger,
      String taskQueue,
      boolean collects,
      Predicate<Loss> acknowledged,
      MeterRegistry metrics) {
    this.lake = lake;
    this.ledger = ledger;
    this.taskQueue = taskQueue;
    this.collects = collects;
    this.acknowledged = acknowledged;
    this.metrics = metrics;
  }

  @Override
  public Plan planArchive(@Nullable String afterTopic) {
    Instant now = ledger.clock().instant();
    long stopAt = now.plus(Comparators.max(lake.settings().every(), SHORTEST_PASS)).toEpochMilli();
    return step(
        Source.TOPIC_LIST,
        checkpoint -> {
          List<String> remaining =
              lake.topics().stream()
                  .filter(topic -> afterTopic == null || topic.compareTo(afterTopic) > 0)
                  .toList();
          List<String> topics = remaining.stream().limit(TOPICS_A_RUN).toList();
          lake.register(topics);
          return new Plan(
              now.toEpochMilli(), stopAt, topics, remaining.size() > topics.size(), null);
        },
        failed -> new Plan(now.toEpochMilli(), stopAt, List.of(), false, failed.failure()));
  }

  @Override
  public Source exportLedger() {
    return step(Source.LEDGER, this::exportChangedDates, failed -> failed);
  }

  private Source exportChangedDates(Runnable checkpoint) {
    Source done = Source.done(Source.LEDGER, 0, 0);
    List<LocalDate> dates = LedgerExport.dates(ledger);
    if (dates.isEmpty() && !collects) {
      return done;
    }
    LedgerExport export = new LedgerExport(ledger, lake.store(), taskQueue);
    SchemaFile.write(lake.store());
    for (LocalDate date : Lists.reverse(dates)) { // The newest are those that somebody waits for.
      checkpoint.run();
      for (LedgerExport.Written file : export.update(date)) {
        done = done.then(Source.done(Source.LEDGER, file.rows(), file.bytes()));
      }
    }
    return done;
  }

  @Override
  public Started startTopic(String topic, long passBeganAt) {
    Instant beganAt = Instant.ofEpochMilli(passBeganAt);
    Started started =
        topicStep(
            topic,
            archive -> archive.start(beganAt),
            failed -> new Started(failed, null, List.of()));
    count(started.soFar());
    return started;
  }

  @Override
  public Copied copyPartition(PartitionGoal partitionGoal, long stopAt) {
    Copied copied =
        topicStep(
            partitionGoal.topic(),
            archive -> archive.copy(partitionGoal, Instant.ofEpochMilli(stopAt)),
            failed -> new Copied(failed, false));
    count(copied.source());
    return copied;
  }

  @Override
  public Source finishTopic(Goal goal, long passBeganAt) {
    Instant beganAt = Instant.ofEpochMilli(passBeganAt);
    return topicStep(goal.topic(), archive -> archive.finish(goal, beganAt), failed -> failed);
  }

  @Override
  public Source deleteOldDates() {
    return step(
        Source.OLD_DATES,
        checkpoint -> {
          lake.deleteOldDates(checkpoint);
          return Source.done(Source.OLD_DATES, 0, 0);
        },
        failed -> failed);
  }

  @Override
  public void recordArchive(List<Source> sources, long passBeganAt, boolean sawAllTopics) {
    var unused =
        step(
            "the results",
            checkpoint -> {
              new ArchiveLog(ledger)
                  .record(sources, Instant.ofEpochMilli(passBeganAt), sawAllTopics);
              return true;
            },
            failed -> false);
  }

  private <T> T topicStep(
      String topic, Function<TopicArchive, T> work, Function<Source, T> ifFailed) {
    return step(
        topic, checkpoint -> work.apply(lake.archiveOf(topic, acknowledged, checkpoint)), ifFailed);
  }

  private void count(Source topic) {
    metrics.counter("winnow.archive.records").increment((double) topic.records());
    metrics.counter("winnow.archive.bytes").increment((double) topic.bytes());
  }

  /**
   * Gives {@code work} a checkpoint, which throws once the worker is stopping or Temporal has given
   * up on this step. Only Winnow's own words reach history, since others can quote records or
   * secrets.
   */
  private <T> T step(String source, Function<Runnable, T> work, Function<Source, T> ifFailed) {
    ActivityExecutionContext activity = Activity.getExecutionContext();
    AtomicReference<@Nullable ActivityCompletionException> ended = new AtomicReference<>();
    Runnable heartbeat =
        () -> {
          try {
            activity.heartbeat(null);
          } catch (ActivityCompletionException e) {
            ended.set(e);
          }
        };
    Runnable checkpoint =
        () -> {
          ActivityCompletionException why = ended.get();
          if (why != null) {
            throw why;
          }
        };
    Future<?> beating = heartbeats.scheduleWithFixedDelay(heartbeat, 1, 1, TimeUnit.SECONDS);
    try {
      return work.apply(checkpoint);
    } catch (RuntimeException e) {
      checkpoint.run();
      return ifFailed.apply(Source.failed(source, explain(source, e)));
    } finally {
      beating.cancel(false);
    }
  }

  private static String explain(String source, RuntimeException e) {
    if (e instanceof LakeException
        || e instanceof KafkaUnavailableException
        || e instanceof LedgerException) {
      LOG.warn("Archiving {} failed, and the next pass will try again. {}", source, e.getMessage());
      return Text.line(String.valueOf(e.getMessage()), 500);
    }
    LOG.error("A fault in Winnow, while archiving {}.", source, e);
    return "The worker failed with " + e.getClass().getSimpleName() + ". Its log has more.";
  }

  @Override
  public void close() {
    heartbeats.shutdownNow();
    lake.close();
  }
}
