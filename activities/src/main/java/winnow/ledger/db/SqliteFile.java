package winnow.ledger.db;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The file of a SQLite ledger: it is made private, and must stay the file that was opened. */
final class SqliteFile {
  private final Path path;
  private final Path log;
  private final @Nullable Object identity;

  /** The writer's connection, and the write-ahead log that was there while it was open. */
  private @Nullable PreparedStatements connection;

  private @Nullable Object logIdentity;
  private boolean logWasReplaced;

  /** When the main file was last changed, and how many writes it held then. */
  private @Nullable FileTime changedAt;

  private long size;
  private long writes;

  /** Notes which file is at this path now. */
  SqliteFile(Path path) {
    this.path = path;
    this.log = Path.of(realPath(path) + "-wal");
    this.identity = identityOf(path);
  }

  /** SQLite keeps its log beside the file that a symbolic link leads to. */
  private static Path realPath(Path path) {
    try {
      return path.toRealPath();
    } catch (IOException e) {
      return path;
    }
  }

  /** Makes an empty file for its owner alone, unless one is there. SQLite's side files copy it. */
  static void createPrivate(Path path) throws IOException {
    try {
      if (path.getFileSystem().supportedFileAttributeViews().contains("posix")) {
        Files.createFile(
            path,
            PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------")));
      }
    } catch (FileAlreadyExistsException e) {
      // It keeps the mode that somebody gave it.
    }
  }

  /**
   * An open connection goes on using a file that was deleted. What it wrote there would be lost,
   * and it would not see a pause or a hold that a command wrote to the new file.
   */
  void requireUnchanged() {
    if (!Objects.equals(identity, identityOf(path))) {
      throw replaced(path);
    }
  }

  /** The same for the log. It is asked within a write, when the log is sure to be open. */
  synchronized void requireSameLog(PreparedStatements writer) {
    if (writer != connection) {
      // SQLite itself deletes the log when the last connection closes.
      connection = writer;
      logIdentity = identityOf(log);
    }
    logWasReplaced |= !Objects.equals(logIdentity, identityOf(log));
    if (logWasReplaced) {
      throw replaced(log);
    }
  }

  private static LedgerException replaced(Path file) {
    return new LedgerException(
        "The ledger's file "
            + file
            + " was deleted or replaced after this process opened it, so nothing is sent."
            + " Stop the worker and put the right ledger in place. If that is a backup, run `winnow adopt-ledger` before you start it again.",
        null);
  }

  /**
   * Whether the main file holds fewer writes than when this was last asked. A query cannot tell: if
   * a backup is copied over the file, the log still has the newest count.
   */
  synchronized boolean wentBack() {
    BasicFileAttributes now = attributes(path);
    if (now == null || (now.lastModifiedTime().equals(changedAt) && now.size() == size)) {
      return false;
    }
    changedAt = now.lastModifiedTime();
    size = now.size();
    long before = writes;
    // "immutable" ignores the log. SQLite keeps this process's locks when the connection closes.
    try (Connection alone =
            DriverManager.getConnection("jdbc:sqlite:" + path.toUri() + "?mode=ro&immutable=1");
        Statement query = alone.createStatement();
        ResultSet row = query.executeQuery("SELECT write_count FROM control")) {
      writes = row.next() ? row.getLong(1) : before;
    } catch (SQLException e) {
      return false; // The file is being written, and is read again once it has changed.
    }
    return writes < before;
  }

  private static @Nullable Object identityOf(Path path) {
    BasicFileAttributes attributes = attributes(path);
    return attributes == null ? null : attributes.fileKey();
  }

  /** It must not open the file: closing it again would drop SQLite's locks. */
  private static @Nullable BasicFileAttributes attributes(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class);
    } catch (IOException e) {
      return null;
    }
  }
}
