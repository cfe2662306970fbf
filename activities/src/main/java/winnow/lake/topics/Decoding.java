package winnow.lake.topics;

import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.lake.table.Catalog;

/**
 * How the configuration says that values are decoded: by a topic's Protobuf message if it has one,
 * and otherwise by the registry if there is one.
 *
 * @param messages by topic
 */
public record Decoding(Map<String, ProtobufMessage> messages, @Nullable SchemaRegistry registry) {
  private static final String TABLE_PREFIX = "topic_";

  /** Gives each new topic a table, and each new field a column. A refused message adds nothing. */
  public Catalog register(Catalog catalog, List<String> topics) {
    Map<String, Catalog.Topic> entries = new TreeMap<>(catalog.topics());
    Set<String> tables =
        new HashSet<>(entries.values().stream().map(Catalog.Topic::table).toList());
    for (String topic : topics) {
      Catalog.Topic entry = entries.get(topic);
      if (entry == null) {
        entry = new Catalog.Topic(TopicColumns.freeName(TABLE_PREFIX + topic, tables), null);
      }
      tables.add(entry.table());
      entries.put(topic, registered(topic, entry));
    }
    return new Catalog(catalog.markets(), entries);
  }

  Catalog.Topic registered(String topic, Catalog.Topic entry) {
    ProtobufMessage message = messages.get(topic);
    if ((message == null && registry == null) || refusal(topic, entry).isPresent()) {
      return entry;
    }
    // Avro's columns are added later, as records bring their schemas.
    return TopicColumns.adding(message == null ? List.of() : message.fields(), entry);
  }

  /** Why the topic is not copied, if this configuration would drop or retype one of its columns. */
  Optional<String> refusal(String topic, Catalog.Topic entry) {
    ProtobufMessage message = messages.get(topic);
    for (Catalog.Field column : entry.decodedFields()) {
      if (column.avroType() == null) {
        Optional<String> change =
            message == null
                ? Optional.of("drop its column " + column.column())
                : message.changeTo(column);
        if (change.isPresent()) {
          return Optional.of(
              "The topic %s is not copied, because lake.protobuf would %s. Columns are only ever added: put the field %s back as it was."
                  .formatted(topic, change.get(), column.name()));
        }
      } else if (message == null && registry == null) {
        return Optional.of(
            "The topic %s is not copied, because its Avro columns would stay empty. Put lake.registry back."
                .formatted(topic));
      }
    }
    return Optional.empty();
  }
}
