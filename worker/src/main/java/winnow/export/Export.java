package winnow.export;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import winnow.ledger.query.Days;
import winnow.ledger.query.ReportSnapshot;
import winnow.report.JsonReport;
import winnow.report.Wording;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * A folder of Parquet tables, partitioned by collection date.
 *
 * <p>A partition is one file, written outside the tables and then renamed over the old one. So a
 * reader gets the old rows or the new, however an export ends.
 */
public final class Export implements AutoCloseable {
  private static final String DATA = "part-0.parquet";
  private static final String MANIFEST = "_manifest.json";

  private final Path folder;
  private final FileChannel lock;

  private Export(Path folder, FileChannel lock) {
    this.folder = folder;
    this.lock = lock;
  }

  /** Waits for any other export into this folder, since they share their temporary files. */
  public static Export into(Path folder) throws IOException {
    Files.createDirectories(folder);
    FileChannel lock =
        FileChannel.open(
            folder.resolve(".lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
    var unused = lock.lock(); // Held until the channel is closed.
    return new Export(folder, lock);
  }

  public void writeSchema() throws IOException {
    String ddl =
        "-- For Hive and Athena. Set each LOCATION, and run MSCK REPAIR TABLE again after new dates.\n\n"
            + ExportTable.OUTCOMES.ddl()
            + "\n"
            + ExportTable.DECISIONS.ddl();
    replace(staged(ddl), folder.resolve("schema.sql"));
  }

  /** Replaces the partitions of an extract of one date, and says what it did. */
  public void write(ReportSnapshot extract, Consumer<String> say) throws IOException {
    for (Days.Day day : extract.days()) {
      Wording.day(day).forEach(say);
      Path partition = partition(ExportTable.OUTCOMES, extract);
      if (day.purged() > 0 && Files.exists(partition.resolve(DATA))) {
        say.accept(
            "  "
                + partition
                + " is kept as it was, since the ledger no longer has all its entries.");
      } else {
        write(ExportTable.OUTCOMES, extract, JsonReport.day(day), say);
      }
    }
    write(
        ExportTable.DECISIONS,
        extract,
        Json.MAPPER.createObjectNode().put("collection_date", extract.from().toString()),
        say);
  }

  private void write(
      ExportTable<?> table, ReportSnapshot extract, ObjectNode manifest, Consumer<String> say)
      throws IOException {
    Path data = folder.resolve(".data.tmp");
    long rows = ParquetFile.write(table, extract, data);
    sync(data);
    manifest
        .put("exported_at", extract.takenAt().toString())
        .put("file", DATA)
        .put("rows", rows)
        .put("bytes", Files.size(data));
    Path staged = staged(manifest.toPrettyString() + "\n");
    Path partition = Files.createDirectories(partition(table, extract));
    // Two files cannot change at once. For an instant there is no manifest, but never a wrong one.
    Files.deleteIfExists(partition.resolve(MANIFEST));
    replace(data, partition.resolve(DATA));
    replace(staged, partition.resolve(MANIFEST));
    say.accept("  " + partition + ": " + Text.count(rows, "row"));
  }

  private Path partition(ExportTable<?> table, ReportSnapshot extract) {
    return folder.resolve(table.name()).resolve("dt=" + extract.from());
  }

  private Path staged(String text) throws IOException {
    Path file = Files.writeString(folder.resolve(".text.tmp"), text);
    sync(file);
    return file;
  }

  /** Or else a power cut could leave the new name on an empty file. */
  private static void sync(Path file) throws IOException {
    try (FileChannel channel = FileChannel.open(file, StandardOpenOption.WRITE)) {
      channel.force(true);
    }
  }

  private static void replace(Path staged, Path target) throws IOException {
    Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
  }

  @Override
  public void close() throws IOException {
    lock.close();
  }
}
