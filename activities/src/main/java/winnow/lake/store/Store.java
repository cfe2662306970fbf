package winnow.lake.store;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * Files under one location, known by keys such as {@code outcomes/dt=2027-01-04/part-0.parquet}.
 * Every method throws {@link LakeException} if the location is out of reach.
 */
public interface Store extends AutoCloseable {
  /** A small file's text, and the version that a conditional write can name. */
  record Versioned(String text, String version) {}

  /** The last bytes of a file, and the size of all of it. */
  record Tail(ByteString bytes, long fileSize) {}

  /** A file in a folder, by its name there. */
  record Listed(String name, long size, Instant modifiedAt) {}

  /** Opens {@code s3://bucket/prefix}, or else a folder. Nothing is read or made yet. */
  static Store at(String location) {
    return isS3(location) ? new S3Store(location) : new FolderStore(Path.of(location));
  }

  /** Throws {@link IllegalArgumentException} for a URL that names no bucket or another scheme. */
  static boolean isS3(String location) {
    if (location.matches("s3://[\\w.-]{3,255}(/[^/]+)*/?")) {
      return true;
    }
    if (location.matches("\\w+:/.*")) {
      throw new IllegalArgumentException("it must be s3://BUCKET/PREFIX or a folder's path");
    }
    return false;
  }

  /** The location as a URL, with no slash at its end. */
  String url();

  Optional<Versioned> read(String key);

  /** Streams a file that may be large. */
  InputStream open(String key) throws IOException;

  Optional<Tail> readTail(String key, int bytes);

  Optional<String> version(String key);

  /**
   * Writes a whole file at once, so that no reader sees a part of it.
   *
   * @param expected the version that the file must have, or null if it must not exist. MinIO takes
   *     any version for a file that has been deleted, so nothing may rest on that case.
   * @return false if it had another version. Also false, rarely, if the write was made but its
   *     answer was lost, so callers read the file again and assume nothing.
   */
  boolean write(String key, Content content, @Nullable String expected);

  /** The names of the files and folders directly in a folder, sorted. */
  List<String> list(String folder);

  /** The files directly in a folder, sorted by name. The folder "" is the location itself. */
  List<Listed> files(String folder);

  /** Makes a folder that has no file yet. S3 has no folders, so there it does nothing. */
  default void createFolder(String folder) {}

  void delete(String key);

  /** Deletes a file that is about to be written again. A folder keeps its mode for that write. */
  default void deleteForRewrite(String key) {
    delete(key);
  }

  @Override
  void close();
}
