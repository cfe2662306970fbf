package winnow.lake.topics;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.lake.store.LakeException;
import winnow.lake.table.Catalog;
import winnow.lake.table.Column;
import winnow.lake.table.ColumnType;
import winnow.lake.table.SqlNames;
import winnow.lake.table.Table;
import winnow.workflows.format.Text;

/** A topic's table: its columns, and how a record becomes a row. */
public final class TopicTable {
  private static final String NAME_PREFIX = "topic_";
  private static final long END_OF_9999 = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

  private static final List<Column<TopicRow>> KAFKA_COLUMNS =
      List.of(
          column(
              "kafka_partition",
              ColumnType.INT,
              row -> row.record().partition(),
              "The partition of the record"),
          column(
              "kafka_offset",
              ColumnType.BIGINT,
              row -> row.record().offset(),
              "Its offset in that partition"),
          column(
                  "kafka_timestamp",
                  ColumnType.TIMESTAMP,
                  TopicTable::timestamp,
                  "Its timestamp, in UTC. Null if it has none, or one after the year 9999")
              .unindexed(),
          column("kafka_key", ColumnType.BINARY, row -> row.record().key(), "Its key").unindexed(),
          column(
                  "kafka_headers",
                  ColumnType.STRING,
                  row -> row.record().headers(),
                  "A JSON array of key and value, or value_base64 where that is not UTF-8")
              .unindexed(),
          column(
                  "value",
                  ColumnType.STRING,
                  row -> row.text() ? row.record().value() : null,
                  "Its value, if that is UTF-8 text")
              .unindexed(),
          column(
                  "kafka_value",
                  ColumnType.BINARY,
                  row -> row.text() ? null : row.record().value(),
                  "Its value, if that is not UTF-8 text. A tombstone has neither")
              .unindexed());

  private static final Column<TopicRow> DECODE_ERROR =
      column(
          "decode_error",
          ColumnType.STRING,
          TopicRow::decodeError,
          "Why the value could not be decoded as Protobuf. Null if it could");

  private final Table<TopicRow> table;
  private final @Nullable ProtobufMessage message;

  private TopicTable(Table<TopicRow> table, @Nullable ProtobufMessage message) {
    this.table = table;
    this.message = message;
  }

  /**
   * Throws {@link LakeException} if the message would drop or retype one of the topic's columns.
   */
  public static TopicTable of(
      String topic, Catalog.Topic entry, @Nullable ProtobufMessage message) {
    refusal(topic, entry, message)
        .ifPresent(
            why -> {
              throw new LakeException(why);
            });
    return new TopicTable(table(topic, entry), message);
  }

  /** The table as the catalog has it, for its DDL and its listing. */
  public static Table<?> definition(String topic, Catalog.Topic entry) {
    return table(topic, entry);
  }

  private static Table<TopicRow> table(String topic, Catalog.Topic entry) {
    List<Column<TopicRow>> columns = new ArrayList<>(KAFKA_COLUMNS);
    if (entry.fields() != null) {
      columns.add(DECODE_ERROR);
      for (Catalog.Field field : entry.fields()) {
        // A dictionary for each field of a wide message would take more heap than its rows.
        columns.add(
            column(
                    field.column(),
                    field.type(),
                    row -> row.fields().get(field.name()),
                    "The Protobuf field " + field.name() + " (" + field.protobufType() + ")")
                .unindexed());
      }
    }
    return new Table<>(
        entry.table(),
        "topics/" + topic,
        "One row for each record of the Kafka topic " + topic,
        RecordDates.UNDATED + "," + RecordDates.LAST,
        columns);
  }

  /** Gives each new topic a table, and each new field a column. A refused message adds nothing. */
  public static Catalog register(
      Catalog catalog, List<String> topics, Map<String, ProtobufMessage> messages) {
    Map<String, Catalog.Topic> entries = new TreeMap<>(catalog.topics());
    Set<String> tables =
        new HashSet<>(entries.values().stream().map(Catalog.Topic::table).toList());
    for (String topic : topics) {
      Catalog.Topic entry =
          entries.computeIfAbsent(
              topic, name -> new Catalog.Topic(SqlNames.free(NAME_PREFIX + name, tables), null));
      tables.add(entry.table());
      ProtobufMessage message = messages.get(topic);
      if (message != null && refusal(topic, entry, message).isEmpty()) {
        entries.put(topic, withNewFields(entry, message));
      }
    }
    return new Catalog(catalog.markets(), entries);
  }

  private static Catalog.Topic withNewFields(Catalog.Topic entry, ProtobufMessage message) {
    List<Catalog.Field> fields = new ArrayList<>(fieldsOf(entry));
    Set<String> taken = new HashSet<>(List.of(Table.DATE_COLUMN, DECODE_ERROR.name()));
    KAFKA_COLUMNS.forEach(column -> taken.add(column.name()));
    fields.forEach(field -> taken.add(field.column()));
    for (Catalog.Field field : message.fields()) {
      if (fields.stream().noneMatch(known -> known.name().equals(field.name()))) {
        String column = SqlNames.free(field.name(), taken);
        taken.add(column);
        fields.add(new Catalog.Field(field.name(), field.protobufType(), column, field.type()));
      }
    }
    return new Catalog.Topic(entry.table(), fields);
  }

  private static Optional<String> refusal(
      String topic, Catalog.Topic entry, @Nullable ProtobufMessage message) {
    Map<String, String> types =
        message == null
            ? Map.of()
            : message.fields().stream()
                .collect(toMap(Catalog.Field::name, Catalog.Field::protobufType));
    return fieldsOf(entry).stream()
        .filter(field -> !field.protobufType().equals(types.get(field.name())))
        .findFirst()
        .map(
            field ->
                "The topic "
                    + topic
                    + " is not copied, because lake.protobuf would "
                    + (types.containsKey(field.name())
                        ? "change its column "
                            + field.column()
                            + " from "
                            + field.protobufType()
                            + " to "
                            + types.get(field.name())
                        : "drop its column " + field.column())
                    + ". Columns are only ever added: put the field "
                    + field.name()
                    + " back as it was.");
  }

  private static List<Catalog.Field> fieldsOf(Catalog.Topic entry) {
    return entry.fields() == null ? List.of() : entry.fields();
  }

  public Table<?> definition() {
    return table;
  }

  Table<TopicRow> table() {
    return table;
  }

  TopicRow row(KafkaRecord record) {
    byte[] value = record.value();
    boolean text = value != null && KafkaRecord.isText(value);
    if (message == null || value == null) {
      return new TopicRow(record, text, Map.of(), null);
    }
    try {
      return new TopicRow(record, text, message.decode(value), null);
    } catch (IOException | RuntimeException e) {
      // JsonFormat throws unchecked exceptions, as for a Timestamp that is out of range.
      return new TopicRow(record, text, Map.of(), Text.line(String.valueOf(e.getMessage()), 300));
    }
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

  private static @Nullable Instant timestamp(TopicRow row) {
    long millis = row.record().timestamp();
    return millis < 0 || millis > END_OF_9999 ? null : Instant.ofEpochMilli(millis);
  }

  private static Column<TopicRow> column(
      String name,
      ColumnType type,
      Function<TopicRow, @Nullable Object> value,
      String description) {
    return new Column<>(name, type, value, description);
  }
}
