package winnow.cli.support;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;

/**
 * A temporary folder. Its files hold customers' data, so they are removed when it is closed, and on
 * Ctrl-C or SIGTERM.
 */
public final class TemporaryFolder implements AutoCloseable {
  private final File folder;
  private final OnSignal cleanUp;

  public TemporaryFolder() {
    try {
      folder = Files.createTempDirectory("winnow").toFile();
    } catch (IOException e) {
      throw new UncheckedIOException("No temporary folder could be made: " + e.getMessage(), e);
    }
    cleanUp = OnSignal.run(this::remove);
  }

  public Path file(String name) {
    return folder.toPath().resolve(name);
  }

  @Override
  public void close() {
    remove();
    cleanUp.close();
  }

  private void remove() {
    Stream.ofNullable(folder.listFiles()).flatMap(Stream::of).forEach(File::delete);
    folder.delete();
  }
}
