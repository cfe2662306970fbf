package winnow.export;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.hadoop.ParquetFileWriter;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.LocalOutputFile;
import org.apache.parquet.io.api.RecordConsumer;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;
import org.jspecify.annotations.Nullable;
import winnow.ledger.query.ReportSnapshot;

/**
 * Writes a table's rows. parquet-floor stands in for Hadoop here. Its own writer is not used, since
 * that has no decimals and holds 128 MiB of rows in memory.
 */
@SuppressWarnings("deprecation") // Parquet's abstract methods are the deprecated ones.
final class ParquetFile<T> extends ParquetWriter.Builder<T, ParquetFile<T>> {
  private static final long ROW_GROUP_BYTES = 32 << 20;

  private final ExportTable<T> table;
  private long rows;

  private ParquetFile(ExportTable<T> table, Path file) {
    super(new LocalOutputFile(file));
    this.table = table;
  }

  /** Returns the number of rows. */
  static <T> long write(ExportTable<T> table, ReportSnapshot extract, Path file)
      throws IOException {
    ParquetFile<T> parquet = new ParquetFile<>(table, file);
    try (ParquetWriter<T> writer =
        parquet
            .withWriteMode(ParquetFileWriter.Mode.OVERWRITE)
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .build()) {
      table
          .rows()
          .accept(
              extract,
              row -> {
                try {
                  writer.write(row);
                } catch (IOException e) {
                  throw new UncheckedIOException(e);
                }
              });
    }
    return parquet.rows;
  }

  @Override
  protected ParquetFile<T> self() {
    return this;
  }

  @Override
  protected WriteSupport<T> getWriteSupport(Configuration unused) {
    return new WriteSupport<>() {
      private @Nullable RecordConsumer consumer;

      @Override
      public WriteContext init(Configuration unused) {
        return new WriteContext(
            new MessageType(
                table.name(), table.columns().stream().<Type>map(Column::parquet).toList()),
            table.columns().stream()
                .collect(toMap(column -> "description." + column.name(), Column::description)));
      }

      @Override
      public void prepareForWrite(RecordConsumer consumer) {
        this.consumer = consumer;
      }

      @Override
      public void write(T row) {
        RecordConsumer out = requireNonNull(consumer);
        out.startMessage();
        for (int index = 0; index < table.columns().size(); index++) {
          table.columns().get(index).write(row, index, out);
        }
        out.endMessage();
        rows++;
      }
    };
  }
}
