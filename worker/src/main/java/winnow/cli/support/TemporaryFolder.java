package winnow.cli.support;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/** A temporary folder, removed with its files when it is closed. */
public final class TemporaryFolder implements AutoCloseable {
  private final File folder;

  public TemporaryFolder() {
    try {
      folder = Files.createTempDirectory("winnow").toFile();
    } catch (IOException e) {
      throw new UncheckedIOException("No temporary folder could be made: " + e.getMessage(), e);
    }
  }

  public Path file(String name) {
    return folder.toPath().resolve(name);
  }

  @Override
  public void close() {
    Stream.of(requireNonNull(folder.listFiles())).forEach(File::delete);
    folder.delete();
  }
}
