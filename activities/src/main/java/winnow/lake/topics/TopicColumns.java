package winnow.lake.topics;

import static winnow.lake.table.Column.unindexed;

import com.google.common.base.Ascii;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.lake.table.Catalog;
import winnow.lake.table.Column;
import winnow.lake.table.ColumnType;
import winnow.lake.table.Table;

/** The columns of a topic's table: Kafka's own, and one for each field that is decoded. */
public final class TopicColumns {
  /** Hive allows 128 characters, and a number may have to follow. */
  private static final int LONGEST_NAME = 120;

  private static final long END_OF_9999 = Instant.parse("9999-12-31T23:59:59.999Z").toEpochMilli();

  private static final List<Column<TopicRow>> KAFKA_COLUMNS =
      List.of(
          new Column<>(
              "kafka_partition",
              ColumnType.INT,
              row -> row.record().partition(),
              "The partition of the record"),
          new Column<>(
              "kafka_offset",
              ColumnType.BIGINT,
              row -> row.record().offset(),
              "Its offset in that partition"),
          unindexed(
              "kafka_timestamp",
              ColumnType.TIMESTAMP,
              TopicColumns::timestamp,
              "Its timestamp, in UTC. Null if it has none, or one after the year 9999"),
          unindexed("kafka_key", ColumnType.BINARY, row -> row.record().key(), "Its key"),
          unindexed(
              "kafka_headers",
              ColumnType.STRING,
              row -> row.record().headers(),
              "A JSON array of key and value, or value_base64 where that is not UTF-8"),
          unindexed(
              "value",
              ColumnType.STRING,
              TopicRow::text,
              "Its value, if that is UTF-8 text, or the JSON that follows the framing of a schema registry"),
          unindexed(
              "kafka_value",
              ColumnType.BINARY,
              TopicRow::bytes,
              "Its value, if that is not UTF-8 text or starts with a zero byte. A tombstone has neither"));

  private static final Column<TopicRow> DECODE_ERROR =
      new Column<>(
          "decode_error",
          ColumnType.STRING,
          TopicRow::decodeError,
          "Why the value could not be decoded. Null if it could");

  /** The table as the catalog has it, for its DDL and its listing. */
  public static Table<?> definition(String topic, Catalog.Topic entry) {
    return table(topic, entry);
  }

  static Table<TopicRow> table(String topic, Catalog.Topic entry) {
    List<Column<TopicRow>> columns = new ArrayList<>(KAFKA_COLUMNS);
    if (entry.fields() != null) {
      columns.add(DECODE_ERROR);
      for (int at = 0; at < entry.fields().size(); at++) {
        int place = at;
        Catalog.Field field = entry.fields().get(place);
        // A dictionary for each field of a wide message would take more heap than its rows.
        columns.add(
            unindexed(field.column(), field.type(), row -> row.cell(place), description(field)));
      }
    }
    return new Table<>(
        entry.table(),
        "topics/" + topic,
        "One row for each record of the Kafka topic " + topic,
        RecordDates.UNDATED + "," + RecordDates.LAST,
        columns);
  }

  /** A registry can hold any text as a field's name, and this goes into DDL. */
  private static String description(Catalog.Field field) {
    String name = Ascii.truncate(field.name().replaceAll("\\W", "_"), LONGEST_NAME, "");
    return field.avroType() == null
        ? "The Protobuf field " + name + " (" + field.protobufType() + ")"
        : "The Avro field " + name + " (" + field.avroType() + ")";
  }

  /** Gives a column to each of these fields that has none. */
  public static Catalog.Topic adding(List<Catalog.Field> wanted, Catalog.Topic entry) {
    List<Catalog.Field> fields = new ArrayList<>(entry.decodedFields());
    Set<String> taken = new HashSet<>(List.of("", Table.DATE_COLUMN, DECODE_ERROR.name()));
    KAFKA_COLUMNS.forEach(column -> taken.add(column.name()));
    fields.forEach(field -> taken.add(field.column()));
    for (Catalog.Field field : wanted) {
      if (field.placeIn(fields) < 0) {
        String column = freeName(field.name(), taken);
        taken.add(column);
        fields.add(field.inColumn(column));
      }
    }
    return new Catalog.Topic(entry.table(), fields);
  }

  /**
   * Turns a topic's or a field's name into one that Hive and Athena accept: in lower case, with
   * {@code _} for all but letters and digits. A name that is taken gets {@code _2}, and so on.
   */
  static String freeName(String wanted, Set<String> taken) {
    String plain = wanted.toLowerCase(Locale.ROOT).replaceAll("[^a-z0-9]", "_");
    String base = Ascii.truncate(plain, LONGEST_NAME, "");
    String name = base;
    for (int number = 2; taken.contains(name); number++) {
      name = base + "_" + number;
    }
    return name;
  }

  private static @Nullable Instant timestamp(TopicRow row) {
    long millis = row.record().timestamp();
    return millis < 0 || millis > END_OF_9999 ? null : Instant.ofEpochMilli(millis);
  }

  private TopicColumns() {}
}
