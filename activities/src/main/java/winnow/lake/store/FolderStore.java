package winnow.lake.store;

import static com.google.common.hash.Hashing.sha256;
import static java.util.Objects.requireNonNull;

import com.google.common.io.MoreFiles;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import okio.ByteString;
import org.jspecify.annotations.Nullable;

/**
 * A lake in a folder. Writers take turns on a lock file, and rename each finished file into place.
 * New files and folders are for their owner and group, as far as the umask allows.
 */
final class FolderStore implements Store {
  private static final FileAttribute<Set<PosixFilePermission>> NEW_FILE = mode("rw-rw----");
  private static final FileAttribute<Set<PosixFilePermission>> NEW_FOLDER = mode("rwxrwx---");

  /** A file lock belongs to the whole process, so its threads must take turns first. */
  private static final Object IN_PROCESS = new Object();

  private final Path root;

  FolderStore(Path root) {
    this.root = root.toAbsolutePath().normalize();
  }

  private static FileAttribute<Set<PosixFilePermission>> mode(String letters) {
    return PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(letters));
  }

  @Override
  public String url() {
    return "file://" + root;
  }

  @Override
  public Optional<Versioned> read(String key) {
    return ifPresent(
        () -> {
          ByteString bytes = ByteString.of(Files.readAllBytes(root.resolve(key)));
          return new Versioned(bytes.utf8(), bytes.sha256().hex());
        });
  }

  @Override
  public InputStream open(String key) throws IOException {
    try {
      return Files.newInputStream(root.resolve(key));
    } catch (InvalidPathException e) {
      throw new IOException("its name has letters that this process's locale lacks", e);
    }
  }

  @Override
  public Optional<Tail> readTail(String key, int bytes) {
    return ifPresent(
        () -> {
          try (FileChannel file = FileChannel.open(root.resolve(key))) {
            file.position(Math.max(0, file.size() - bytes));
            return new Tail(
                ByteString.of(Channels.newInputStream(file).readAllBytes()), file.size());
          }
        });
  }

  @Override
  public Optional<String> version(String key) {
    return ifPresent(() -> MoreFiles.asByteSource(root.resolve(key)).hash(sha256()).toString());
  }

  @Override
  public boolean write(String key, Content content, @Nullable String expected) {
    return locked(
        () -> {
          Path target = root.resolve(key);
          if (expected == null
              ? Files.exists(target)
              : !version(key).equals(Optional.of(expected))) {
            return false;
          }
          Path staged = stage(content);
          Path earlier = expected == null ? withdrawn(target) : target;
          if (Files.exists(earlier)) {
            Files.setPosixFilePermissions(staged, Files.getPosixFilePermissions(earlier));
          }
          makeFolder(folderOf(target));
          Files.move(staged, target, StandardCopyOption.ATOMIC_MOVE);
          Files.deleteIfExists(withdrawn(target));
          sync(folderOf(target));
          return true;
        });
  }

  /** One name serves every write, so a writer that is killed leaves at most one file behind. */
  private Path stage(Content content) throws IOException {
    Path staged = root.resolve(".staged.tmp");
    Files.deleteIfExists(staged);
    try (InputStream in = content.open();
        OutputStream out = Files.newOutputStream(Files.createFile(staged, NEW_FILE))) {
      in.transferTo(out);
    }
    sync(staged);
    return staged;
  }

  private static void makeFolder(Path folder) throws IOException {
    if (!Files.isDirectory(folder)) {
      makeFolder(folderOf(folder));
      Files.createDirectories(folder, NEW_FOLDER);
      sync(folderOf(folder));
    }
  }

  /** Without this, a power cut could keep the saved offset and lose the file that it counts. */
  private static void sync(Path fileOrFolder) throws IOException {
    try (FileChannel channel = FileChannel.open(fileOrFolder)) {
      channel.force(true);
    }
  }

  @Override
  public List<String> list(String folder) {
    return paths(folder).stream().map(FolderStore::nameOf).toList();
  }

  private static String nameOf(Path file) {
    return file.getFileName().toString();
  }

  private List<Path> paths(String folder) {
    return ifPresent(
            () -> {
              try (Stream<Path> files = Files.list(root.resolve(folder))) {
                return files.sorted(Comparator.comparing(FolderStore::nameOf)).toList();
              }
            })
        .orElse(List.of());
  }

  @Override
  public List<Listed> files(String folder) {
    List<Listed> files = new ArrayList<>();
    for (Path path : paths(folder)) {
      ifPresent(() -> Files.readAttributes(path, BasicFileAttributes.class))
          .filter(BasicFileAttributes::isRegularFile)
          .map(file -> new Listed(nameOf(path), file.size(), file.lastModifiedTime().toInstant()))
          .ifPresent(files::add);
    }
    return files;
  }

  @Override
  public void createFolder(String folder) {
    locked(
        () -> {
          makeFolder(root.resolve(folder));
          return true;
        });
  }

  @Override
  public void delete(String key) {
    Path file = root.resolve(key);
    locked(
        () -> {
          Files.deleteIfExists(file);
          Files.deleteIfExists(withdrawn(file));
          try {
            return Files.deleteIfExists(folderOf(file));
          } catch (DirectoryNotEmptyException stillInUse) {
            return false;
          }
        });
  }

  @Override
  public void deleteForRewrite(String key) {
    Path file = root.resolve(key);
    locked(
        () -> ifPresent(() -> Files.move(file, withdrawn(file), StandardCopyOption.ATOMIC_MOVE)));
  }

  private static Path withdrawn(Path file) {
    return file.resolveSibling("." + file.getFileName() + ".old");
  }

  private static Path folderOf(Path file) {
    return requireNonNull(file.getParent());
  }

  @FunctionalInterface
  private interface FileWork<T> {
    T run() throws IOException;
  }

  @CanIgnoreReturnValue
  private <T> T locked(FileWork<T> work) {
    synchronized (IN_PROCESS) {
      try {
        Files.createDirectories(root, NEW_FOLDER);
        try (FileChannel lock =
            FileChannel.open(
                root.resolve(".lock"),
                Set.of(StandardOpenOption.CREATE, StandardOpenOption.WRITE),
                NEW_FILE)) {
          var unused = lock.lock(); // Held until the channel is closed.
          return work.run();
        }
      } catch (IOException e) {
        throw failure(e);
      }
    }
  }

  private <T> Optional<T> ifPresent(FileWork<T> work) {
    try {
      return Optional.of(work.run());
    } catch (NoSuchFileException absent) {
      return Optional.empty();
    } catch (IOException e) {
      throw failure(e);
    }
  }

  private LakeException failure(IOException e) {
    return new LakeException(
        "The folder %s cannot be used (%s: %s)."
                .formatted(root, e.getClass().getSimpleName(), e.getMessage())
            + " Check that it is a folder, that Winnow may use it, and that its disk has room.",
        e);
  }

  @Override
  public void close() {}
}
