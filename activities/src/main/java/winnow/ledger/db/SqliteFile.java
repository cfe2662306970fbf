package winnow.ledger.db;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The file of a SQLite ledger: it is made private, and must stay the file that was opened. */
final class SqliteFile {
  private final Path path;
  private final @Nullable Object identity;

  /** Notes which file is at this path now. */
  SqliteFile(Path path) {
    this.path = path;
    this.identity = identityOf(path);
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
      throw new LedgerException(
          "The ledger "
              + path
              + " was deleted or replaced after this process opened it, so nothing is sent."
              + " Put the right file in place, and restart the worker.",
          null);
    }
  }

  /** It must not open the file: closing it again would drop SQLite's locks. */
  private static @Nullable Object identityOf(Path path) {
    try {
      return Files.readAttributes(path, BasicFileAttributes.class).fileKey();
    } catch (IOException e) {
      return null;
    }
  }
}
