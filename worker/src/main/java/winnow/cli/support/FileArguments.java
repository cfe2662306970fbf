package winnow.cli.support;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import winnow.operations.BadInputException;

/** Reads the files that commands are given. */
public final class FileArguments {
  /**
   * Copies a file or a pipe, so that it can be read more than once and does not change meanwhile.
   */
  public static void copy(Path file, Path copy) {
    try (InputStream input = Files.newInputStream(file);
        OutputStream output = Files.newOutputStream(copy)) {
      input.transferTo(output);
    } catch (IOException e) {
      throw unreadable(file, e);
    }
  }

  public static BadInputException unreadable(Path file, IOException e) {
    return new BadInputException(
        file
            + (e instanceof NoSuchFileException
                ? " does not exist."
                : " cannot be read: " + e.getMessage()));
  }

  private FileArguments() {}
}
