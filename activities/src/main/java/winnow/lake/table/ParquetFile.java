package winnow.lake.table;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteOrder;
import java.util.Optional;
import org.apache.hadoop.conf.Configuration;
import org.apache.parquet.format.Util;
import org.apache.parquet.hadoop.ParquetWriter;
import org.apache.parquet.hadoop.api.WriteSupport;
import org.apache.parquet.hadoop.metadata.CompressionCodecName;
import org.apache.parquet.io.OutputFile;
import org.apache.parquet.io.PositionOutputStream;
import winnow.lake.store.Content;
import winnow.lake.store.LakeException;
import winnow.lake.store.ScratchFile;
import winnow.lake.store.Store;

/**
 * A Parquet file of a table's rows, made in a scratch file. parquet-floor stands in for Hadoop. Its
 * own writer is not used, since that has no decimals and holds 128 MiB of rows in memory.
 */
public final class ParquetFile<T> implements AutoCloseable {
  /** About the most that one writer holds in memory. */
  private static final long ROW_GROUP_BYTES = 16 << 20;

  /** Parquet's default is up to 10,000, which large rows could fill the heap with. */
  private static final int MOST_ROWS_BETWEEN_SIZE_CHECKS = 16;

  /** The footer's length, and "PAR1". */
  private static final int TRAILER_BYTES = 8;

  /** How much a file holds. */
  public record Size(long rows, long bytes) {}

  private final ScratchFile file = new ScratchFile();
  private final ParquetWriter<T> writer;
  private long rows;

  public ParquetFile(Table<T> table) {
    Builder<T> builder =
        new Builder<>(table, new Output(file))
            .withCompressionCodec(CompressionCodecName.SNAPPY)
            .withRowGroupSize(ROW_GROUP_BYTES)
            .withMinRowCountForPageSizeCheck(MOST_ROWS_BETWEEN_SIZE_CHECKS)
            .withMaxRowCountForPageSizeCheck(MOST_ROWS_BETWEEN_SIZE_CHECKS)
            .withSizeStatisticsEnabled(false);
    for (Column<T> column : table.columns()) {
      // A dictionary of 64-bit numbers, such as offsets, is seldom smaller than the numbers.
      builder
          .withDictionaryEncoding(
              column.name(), column.indexed() && !column.type().equals(ColumnType.BIGINT))
          .withStatisticsEnabled(column.name(), column.indexed());
    }
    try {
      writer = builder.build();
    } catch (IOException e) {
      file.close();
      throw ScratchFile.failure(e);
    }
  }

  public void add(T row) {
    try {
      writer.write(row);
      rows++;
    } catch (IOException e) {
      throw ScratchFile.failure(e);
    }
  }

  /** Ends the file. Its content can be read until this is closed. */
  public Content finish() {
    try {
      writer.close();
      return file;
    } catch (IOException e) {
      throw ScratchFile.failure(e);
    }
  }

  public Size size() {
    return new Size(rows, file.size());
  }

  @Override
  public void close() {
    try (file) {
      var unused = finish(); // It frees the compressor's native buffers.
    }
  }

  /** Reads the size of a file in the lake from its footer. Empty if there is no such file. */
  public static Optional<Size> sizeOf(Store store, String key) {
    return store
        .readTail(key, TRAILER_BYTES)
        .map(trailer -> trailer.bytes().asByteBuffer().order(ByteOrder.LITTLE_ENDIAN).getInt())
        .flatMap(footerBytes -> store.readTail(key, footerBytes + TRAILER_BYTES))
        .map(
            footer -> {
              try {
                return new Size(
                    Util.readFileMetaData(new ByteArrayInputStream(footer.bytes().toByteArray()))
                        .getNum_rows(),
                    footer.fileSize());
              } catch (IOException e) {
                throw new LakeException(store.url() + "/" + key + " is not a Parquet file.", e);
              }
            });
  }

  private record Output(ScratchFile file) implements OutputFile {
    @Override
    public PositionOutputStream create(long blockSizeHint) {
      return new PositionOutputStream() {
        @Override
        public long getPos() {
          return file.size();
        }

        @Override
        public void write(int one) {
          write(new byte[] {(byte) one}, 0, 1);
        }

        @Override
        public void write(byte[] bytes, int from, int length) {
          file.append(bytes, from, length);
        }
      };
    }

    @Override
    public PositionOutputStream createOrOverwrite(long blockSizeHint) {
      return create(blockSizeHint);
    }

    @Override
    public boolean supportsBlockSize() {
      return false;
    }

    @Override
    public long defaultBlockSize() {
      return 0;
    }
  }

  @SuppressWarnings("deprecation") // Parquet's abstract methods are the deprecated ones.
  private static final class Builder<T> extends ParquetWriter.Builder<T, Builder<T>> {
    private final Table<T> table;

    Builder(Table<T> table, OutputFile file) {
      super(file);
      this.table = table;
    }

    @Override
    protected Builder<T> self() {
      return this;
    }

    @Override
    protected WriteSupport<T> getWriteSupport(Configuration unused) {
      return new RowWriter<>(table);
    }
  }
}
