package winnow.lake.topics;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.EOFException;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.LakeException;
import winnow.lake.table.Catalog;
import winnow.lake.table.Column;
import winnow.lake.table.Table;
import winnow.workflows.format.Text;

/**
 * Turns a topic's records into rows of its table, which gains columns as Avro records bring new
 * fields. It serves one thread, for one step of a pass.
 */
public final class TopicTable {
  /** Each column takes buffers while a file is written, so their number bounds the heap. */
  private static final int MOST_FIELDS = 1000;

  /** Where new columns are recorded. */
  @FunctionalInterface
  public interface NewColumns {
    /** Returns the topic's entry with a column for each of these fields. */
    Catalog.Topic add(Catalog.Topic entry, List<Catalog.Field> fields);
  }

  private final String topic;
  private final @Nullable Decoder protobuf;
  private final @Nullable SchemaRegistry registry;
  private final NewColumns newColumns;
  private final Map<Integer, Decoder> bySchemaId = new HashMap<>();
  private Catalog.Topic entry;
  private Table<TopicRow> table;

  /** Throws {@link LakeException} if the configuration would drop or retype a column. */
  public TopicTable(String topic, Catalog catalog, Decoding decoding, NewColumns newColumns) {
    Catalog.Topic found = catalog.topics().get(topic);
    if (found == null || !decoding.registered(topic, found).equals(found)) {
      throw new LakeException(
          "The topic "
              + topic
              + " is not in the lake's catalog as this worker has it. Give all workers one configuration.");
    }
    Optional<String> refusal = decoding.refusal(topic, found);
    if (refusal.isPresent()) {
      throw new LakeException(refusal.get());
    }
    ProtobufMessage message = decoding.messages().get(topic);
    this.topic = topic;
    this.newColumns = newColumns;
    protobuf = message == null ? null : message.decoder(found.decodedFields());
    registry = message == null ? decoding.registry() : null;
    entry = found;
    table = TopicColumns.table(topic, found);
  }

  public Table<?> definition() {
    return table;
  }

  Table<TopicRow> table() {
    return table;
  }

  /**
   * Fetches the record's schema if it is new, and adds its columns. Call it before {@link #row}.
   * Throws {@link LakeException} if the registry is down.
   */
  void learnSchemaOf(KafkaRecord record) {
    byte[] value = record.value();
    if (registry != null && value != null && Framing.isFramed(value)) {
      int id = Framing.schemaId(value);
      if (!bySchemaId.containsKey(id)) {
        bySchemaId.put(id, decoder(registry.schema(id)));
      }
    }
  }

  private Decoder decoder(SchemaRegistry.Answer answer) {
    if (answer instanceof SchemaRegistry.Unusable unusable) {
      return failing(unusable.why());
    }
    if (!(answer instanceof SchemaRegistry.Avro avro)) {
      return json -> TopicRow.NO_CELLS;
    }
    List<Catalog.Field> known = entry.decodedFields();
    List<Catalog.Field> missing =
        avro.schema().fields().stream().filter(field -> field.placeIn(known) < 0).toList();
    if (!missing.isEmpty()) {
      if (known.size() + missing.size() > MOST_FIELDS) {
        return failing("Its schema would give the table over " + MOST_FIELDS + " decoded columns.");
      }
      entry = newColumns.add(entry, missing);
      table = TopicColumns.table(topic, entry);
    }
    return avro.schema().decoder(entry.decodedFields());
  }

  private static Decoder failing(String why) {
    return value -> {
      throw new IOException(why);
    };
  }

  TopicRow row(KafkaRecord record) {
    byte[] value = record.value();
    Decoder decoder =
        registry != null && value != null && Framing.isFramed(value)
            ? bySchemaId.get(Framing.schemaId(value))
            : protobuf;
    if (decoder == null || value == null) {
      return TopicRow.of(record, TopicRow.NO_CELLS, null);
    }
    try {
      return TopicRow.of(record, decoder.decode(value), null);
    } catch (EOFException e) {
      return undecoded(record, "The value is shorter than its schema says.");
    } catch (IOException | RuntimeException e) {
      // Both libraries throw unchecked exceptions too, as for a Timestamp that is out of range.
      return undecoded(record, String.valueOf(e.getMessage()));
    }
  }

  private static TopicRow undecoded(KafkaRecord record, String why) {
    return TopicRow.of(record, TopicRow.NO_CELLS, Text.line(why, 300));
  }

  /** A record's values by column, leaving out nulls. */
  Map<String, Object> cells(KafkaRecord record) {
    TopicRow row = row(record);
    Map<String, Object> cells = new LinkedHashMap<>();
    for (Column<TopicRow> column : table.columns()) {
      Object value = column.value().apply(row);
      if (value != null) {
        cells.put(
            column.name(),
            value instanceof byte[] bytes && KafkaRecord.isText(bytes)
                ? new String(bytes, UTF_8)
                : value);
      }
    }
    return cells;
  }
}
