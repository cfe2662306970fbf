package winnow.lake.table;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;

/** Gives Parquet a table's schema, and each row's values. */
@SuppressWarnings("deprecation") // Parquet's abstract methods are the deprecated ones.
final class RowWriter<T> extends WriteSupport<T> {
  private final Table<T> table;
  private @Nullable RecordConsumer consumer;

  RowWriter(Table<T> table) {
    this.table = table;
  }

  @Override
  public WriteContext init(Configuration unused) {
    Map<String, String> metadata = new HashMap<>();
    table
        .columns()
        .forEach(column -> metadata.put("description." + column.name(), column.description()));
    // Without this, Hive shifts timestamps by the zone of the machine that reads them.
    metadata.put("writer.time.zone", "UTC");
    return new WriteContext(
        new MessageType(
            table.name(),
            table.columns().stream()
                .<Type>map(column -> column.type().parquet(column.name()))
                .toList()),
        metadata);
  }

  @Override
  public void prepareForWrite(RecordConsumer consumer) {
    this.consumer = consumer;
  }

  @Override
  public void write(T row) {
    RecordConsumer out = requireNonNull(consumer);
    List<Column<T>> columns = table.columns();
    out.startMessage();
    for (int index = 0; index < columns.size(); index++) {
      Column<T> column = columns.get(index);
      Object value = column.value().apply(row);
      if (value != null) {
        out.startField(column.name(), index);
        column.type().write(value, out);
        out.endField(column.name(), index);
      }
    }
    out.endMessage();
  }
}
