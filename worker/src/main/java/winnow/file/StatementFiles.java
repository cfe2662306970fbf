package winnow.file;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import com.google.common.io.ByteSource;
import com.google.common.io.ByteStreams;
import com.google.common.io.CountingInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongConsumer;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipInputStream;
import okio.ByteString;
import winnow.entry.BadFileException;
import winnow.lake.store.ScratchFile;
import winnow.ledger.bank.NamedStatement;
import winnow.statements.BankFile;
import winnow.workflows.format.Text;

/**
 * Opens the bank's files, and the zips and gzips that hold them. Each is copied first, so that what
 * is taken is what was recognised, even from a pipe or from a file that is still arriving.
 */
public final class StatementFiles implements AutoCloseable {
  private static final int MOST_FILES_IN_A_ZIP = 10_000;

  /** Bank files pack to about a thirtieth. A file that is made to fill a disk packs to far less. */
  private static final int MOST_UNPACKED_TIMES = 500;

  private static final long ALWAYS_UNPACKED_BYTES = 64 << 20;
  private static final ByteString ZIP = ByteString.encodeUtf8("PK\3\4");
  private static final ByteString END_OF_ZIP = ByteString.encodeUtf8("PK\5\6");
  private static final ByteString GZIP = ByteString.decodeHex("1f8b");

  /** What macOS and Windows add to a zip by themselves. */
  private static final Pattern NOT_A_FILE = Pattern.compile("(.*/)?(\\.[^/]*|Thumbs\\.db|)");

  private final ScratchFile copies = new ScratchFile();
  private final ZoneId zone;

  public StatementFiles(ZoneId zone) {
    this.zone = zone;
  }

  /**
   * The statements in one file, which can be read until this is closed. Throws {@link
   * BadFileException} for a file that is plainly none.
   */
  public List<NamedStatement> open(String name, InputStream input) throws IOException {
    ByteSource file = copy(input, unpacked -> {});
    if (!isArchive(file)) {
      return List.of(statement(name, file));
    }
    List<NamedStatement> statements = new ArrayList<>();
    Map<String, ByteSource> files;
    try {
      files = startsWith(file, GZIP) ? Map.of(name, gunzip(file)) : unzip(name, file);
    } catch (BadFileException e) {
      throw e.in(name);
    } catch (ZipException | EOFException | IllegalArgumentException e) {
      throw new BadFileException(
              String.valueOf(e.getMessage()).contains("encrypted")
                  ? "it is a zip with a password. Unpack it first"
                  : "it is a zip or gzip that is cut off or damaged. Download it from the bank again")
          .in(name);
    }
    for (Map.Entry<String, ByteSource> inner : files.entrySet()) {
      if (isArchive(inner.getValue())) {
        throw new BadFileException("it is a zip or gzip inside another. Unpack the outer one")
            .in(inner.getKey());
      }
      statements.add(statement(inner.getKey(), inner.getValue()));
    }
    return statements;
  }

  private NamedStatement statement(String name, ByteSource file) throws IOException {
    try {
      return new NamedStatement(name, BankFile.open(file, zone).orElse(new LineFile(file, zone)));
    } catch (BadFileException e) {
      throw e.in(name);
    }
  }

  private ByteSource gunzip(ByteSource file) throws IOException {
    try (CountingInputStream packed = new CountingInputStream(file.openBufferedStream())) {
      return copy(new GZIPInputStream(packed), unpackLimit(packed));
    }
  }

  private Map<String, ByteSource> unzip(String name, ByteSource file) throws IOException {
    // A zip that is cut off between two of its files would otherwise read as a whole one.
    if (ByteString.of(file.slice(Math.max(0, file.size() - 66_000), 66_000).read())
            .indexOf(END_OF_ZIP)
        < 0) {
      throw new EOFException();
    }
    Map<String, ByteSource> files = new LinkedHashMap<>();
    try (CountingInputStream packed = new CountingInputStream(file.openBufferedStream());
        ZipInputStream zip = new ZipInputStream(packed, ISO_8859_1)) {
      LongConsumer limit = unpackLimit(packed);
      for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
        if (entry.getName().matches("\\[Content_Types]\\.xml|mimetype|xl/.*")) {
          throw new BadFileException("it is a workbook. Save the sheet as \"CSV UTF-8\"");
        } else if (files.size() == MOST_FILES_IN_A_ZIP) {
          throw new BadFileException("it is past the limit of 10,000 files in a zip");
        }
        ByteSource inner = copy(zip, limit);
        String path = name + NamedStatement.IN_ARCHIVE + Text.line(entry.getName(), 100);
        if (!NOT_A_FILE.matcher(entry.getName()).matches()) {
          files.put(files.containsKey(path) ? path + " (" + files.size() + ")" : path, inner);
        }
      }
    }
    if (files.isEmpty()) {
      throw new BadFileException("it is an empty zip. Download it from the bank again");
    }
    return files;
  }

  private LongConsumer unpackLimit(CountingInputStream packed) {
    long start = copies.size();
    return end -> {
      if (end - start > Math.max(ALWAYS_UNPACKED_BYTES, packed.getCount() * MOST_UNPACKED_TIMES)) {
        throw new BadFileException(
            "it unpacks to past the limit of 500 times its size. If it is the bank's, unpack it first");
      }
    };
  }

  /** {@code limit} is told where the copies end, as they grow. */
  private ByteSource copy(InputStream input, LongConsumer limit) throws IOException {
    long start = copies.size();
    byte[] bytes = new byte[64 << 10];
    for (int count = input.read(bytes); count >= 0; count = input.read(bytes)) {
      copies.append(bytes, 0, count);
      limit.accept(copies.size());
    }
    long size = copies.size() - start;
    return new ByteSource() {
      @Override
      public InputStream openStream() {
        return ByteStreams.limit(copies.openAt(start), size);
      }

      @Override
      public long size() {
        return size;
      }
    };
  }

  private static boolean isArchive(ByteSource file) throws IOException {
    return startsWith(file, ZIP) || startsWith(file, END_OF_ZIP) || startsWith(file, GZIP);
  }

  private static boolean startsWith(ByteSource file, ByteString magic) throws IOException {
    return ByteString.of(file.slice(0, magic.size()).read()).equals(magic);
  }

  @Override
  public void close() {
    copies.close();
  }
}
