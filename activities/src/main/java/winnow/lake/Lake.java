package winnow.lake;

import java.time.Clock;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.LakeException;
import winnow.lake.store.Store;
import winnow.lake.store.WriteProof;
import winnow.lake.table.Catalog;
import winnow.lake.topics.KafkaTopics;
import winnow.lake.topics.OldDates;
import winnow.lake.topics.ProtobufMessage;
import winnow.lake.topics.TopicArchive;
import winnow.lake.topics.TopicTable;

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
  private volatile boolean proven;

  public Lake(LakeSettings settings, Clock clock) {
    this(settings, Store.at(settings.location()), clock, RANGE_BYTES);
  }

  /** {@code rangeBytes} is about the most bytes of records that go into one file. */
  public Lake(LakeSettings settings, Store store, Clock clock, long rangeBytes) {
    this.settings = settings;
    this.store = store;
    this.clock = clock;
    this.rangeBytes = rangeBytes;
    kafka = settings.topics() == null ? null : new KafkaTopics(settings.topics().kafka());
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
    Catalog.file(store).update(known -> withTopics(known.orElse(Catalog.EMPTY), topics));
    SchemaFile.write(store);
  }

  /** The catalog as {@link #register} would leave it. */
  public Catalog withTopics(Catalog catalog, List<String> topics) {
    return TopicTable.register(catalog, topics, messages());
  }

  /** Throws {@link LakeException} if the configured message would drop or retype a column. */
  public TopicTable table(Catalog catalog, String topic) {
    Catalog.Topic entry = catalog.topics().get(topic);
    if (entry == null
        || !withTopics(new Catalog(List.of(), Map.of(topic, entry)), List.of(topic))
            .topics()
            .containsValue(entry)) {
      throw new LakeException(
          "The topic "
              + topic
              + " is not in the lake's catalog as this worker has it. Give all workers one configuration.");
    }
    return TopicTable.of(topic, entry, messages().get(topic));
  }

  /** {@code checkpoint} runs often, and throws to end the work. */
  public TopicArchive archiveOf(String topic, Runnable checkpoint) {
    return new TopicArchive(
        new TopicArchive.Setup(
            store, kafka(), settings.zone(), settings.every(), clock, rangeBytes),
        topic,
        table(Catalog.read(store), topic),
        checkpoint);
  }

  /** Applies {@code lake.keep} to each matching topic, including those that Kafka no longer has. */
  public void deleteOldDates(Runnable checkpoint) {
    LakeSettings.Topics topics = settings.topics();
    if (topics == null || topics.keep() == null) {
      return;
    }
    LocalDate firstKept =
        LocalDate.ofInstant(clock.instant().minus(topics.keep()), settings.zone());
    Catalog.read(store)
        .topics()
        .forEach(
            (topic, entry) -> {
              if (topics.names().matcher(topic).matches()) {
                OldDates.delete(store, TopicTable.definition(topic, entry), firstKept, checkpoint);
              }
            });
  }

  public KafkaTopics kafka() {
    if (kafka == null) {
      throw new LakeException(
          "This worker has no lake.topics. Give all workers one configuration.");
    }
    return kafka;
  }

  private Map<String, ProtobufMessage> messages() {
    return settings.topics() == null ? Map.of() : settings.topics().messages();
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
