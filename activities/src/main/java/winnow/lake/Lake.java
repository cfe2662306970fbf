package winnow.lake;

import static java.util.Objects.requireNonNull;

import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.JsonFile;
import winnow.lake.store.LakeException;
import winnow.lake.store.Store;
import winnow.lake.store.WriteProof;
import winnow.lake.table.Catalog;
import winnow.lake.table.Table;
import winnow.lake.topics.Decoding;
import winnow.lake.topics.KafkaTopics;
import winnow.lake.topics.OldDates;
import winnow.lake.topics.SchemaRegistry;
import winnow.lake.topics.TopicArchive;
import winnow.lake.topics.TopicColumns;
import winnow.lake.topics.TopicTable;
import winnow.workflows.ArchiveResult.Loss;

/** A configured lake, with its connections to the store and to Kafka. They open when first used. */
public final class Lake implements AutoCloseable {
  /**
   * It gives files of some tens of megabytes, and a copier that is killed loses seconds of work.
   */
  private static final long RANGE_BYTES = 128 << 20;

  private final LakeSettings settings;
  private final Store store;
  private final Clock clock;
  private final long rangeBytes;
  private final @Nullable KafkaTopics kafka;
  private final Decoding decoding;
  private volatile boolean proven;
  private volatile JsonFile.@Nullable Seen<Catalog> lastCatalog;

  public Lake(LakeSettings settings, Clock clock) {
    this(settings, Store.at(settings.location()), clock, RANGE_BYTES);
  }

  /** {@code rangeBytes} is about the most bytes of records that go into one file. */
  public Lake(LakeSettings settings, Store store, Clock clock, long rangeBytes) {
    this.settings = settings;
    this.store = store;
    this.clock = clock;
    this.rangeBytes = rangeBytes;
    LakeSettings.Topics topics = settings.topics();
    kafka = topics == null ? null : new KafkaTopics(topics.kafka());
    decoding =
        topics == null
            ? new Decoding(Map.of(), null)
            : new Decoding(
                topics.messages(),
                topics.registry() == null ? null : new SchemaRegistry(topics.registry(), clock));
  }

  public LakeSettings settings() {
    return settings;
  }

  public Store store() {
    return store;
  }

  /** The topics in Kafka that are to be copied, sorted. */
  public List<String> topics() {
    return settings.topics() == null ? List.of() : kafka().matching(settings.topics().names());
  }

  /** Gives new topics their tables. The first call also proves that the store can be trusted. */
  public void register(List<String> topics) {
    if (!proven) {
      WriteProof.require(store);
      proven = true;
    }
    Catalog.file(store).update(Catalog.EMPTY, known -> withTopics(known, topics));
    SchemaFile.write(store);
  }

  /** Tries the store, Kafka, each topic's columns and the registry, and says what it found. */
  public String check() {
    WriteProof.require(store);
    List<String> topics = topics();
    Catalog catalog = withTopics(Catalog.read(store), topics);
    topics.forEach(topic -> table(catalog, topic));
    // One topic shows whether the brokers give IDs.
    topics.stream().findFirst().ifPresent(topic -> kafka().describe(topic));
    if (decoding.registry() != null) {
      decoding.registry().check();
    }
    return store.url()
        + ", takes conditional writes"
        + (kafka == null ? "" : "; matching topics in Kafka: " + topics.size());
  }

  /** The catalog as {@link #register} would leave it. */
  public Catalog withTopics(Catalog catalog, List<String> topics) {
    return decoding.register(catalog, topics);
  }

  /** A topic's table for a dry run: columns that its records bring are not saved. */
  public TopicTable table(Catalog catalog, String topic) {
    return new TopicTable(
        topic, catalog, decoding, (entry, fields) -> TopicColumns.adding(fields, entry));
  }

  /**
   * One topic's part in a pass, for one thread.
   *
   * @param acknowledged whether a person has acknowledged a loss
   * @param checkpoint runs often, and throws to end the work
   */
  public TopicArchive archiveOf(String topic, Predicate<Loss> acknowledged, Runnable checkpoint) {
    KafkaTopics kafka = kafka();
    Duration grace = requireNonNull(settings.topics()).grace();
    return new TopicArchive(
        new TopicArchive.Setup(
            store, kafka, settings.zone(), settings.every(), grace, clock, rangeBytes),
        topic,
        new TopicTable(topic, catalog(), decoding, (unused, fields) -> saveColumns(topic, fields)),
        acknowledged,
        checkpoint);
  }

  /** Each topic's step needs it, and it grows with the topics, so it is read only if it changed. */
  private Catalog catalog() {
    JsonFile<Catalog> file = Catalog.file(store);
    JsonFile.Seen<Catalog> seen = lastCatalog;
    if (seen == null || !store.version(file.key()).equals(Optional.of(seen.version()))) {
      seen = file.see().orElse(null);
      lastCatalog = seen;
    }
    return seen == null ? Catalog.EMPTY : seen.value();
  }

  /** Other workers may be adding columns too, and the catalog decides their names and order. */
  private Catalog.Topic saveColumns(String topic, List<Catalog.Field> fields) {
    Catalog saved =
        Catalog.file(store)
            .update(known -> known.with(topic, TopicColumns.adding(fields, entry(known, topic))));
    SchemaFile.write(store);
    return entry(saved, topic);
  }

  private static Catalog.Topic entry(Catalog catalog, String topic) {
    return requireNonNull(catalog.topics().get(topic));
  }

  /** Applies {@code lake.keep} to each matching topic, including those that Kafka no longer has. */
  public void deleteOldDates(Runnable checkpoint) {
    LakeSettings.Topics topics = settings.topics();
    if (topics == null || topics.keep() == null) {
      return;
    }
    Instant now = clock.instant();
    for (Map.Entry<String, Catalog.Topic> topic : Catalog.read(store).topics().entrySet()) {
      if (topics.names().matcher(topic.getKey()).matches()) {
        Table<?> table = TopicColumns.definition(topic.getKey(), topic.getValue());
        new OldDates(store, table, checkpoint).delete(topics.keep(), now, settings.zone());
      }
    }
  }

  public KafkaTopics kafka() {
    if (kafka == null) {
      throw new LakeException(
          "This worker has no lake.topics. Give all workers one configuration.");
    }
    return kafka;
  }

  @Override
  public void close() {
    try (Store unusedStore = store) {
      if (kafka != null) {
        kafka.close();
      }
    }
  }
}
