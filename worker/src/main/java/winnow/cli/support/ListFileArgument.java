package winnow.cli.support;

import java.nio.file.Path;
import winnow.entry.BadFileException;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.file.ListFile;
import winnow.operations.BadInputException;

/** A list file that a command was given, copied and checked. */
public final class ListFileArgument implements AutoCloseable {
  private final TemporaryFolder folder = new TemporaryFolder();
  private final ListFile list;

  /** What is used is what was checked, even from a pipe or from a file that is being edited. */
  public ListFileArgument(Path file, EntryRules rules) {
    Path copy = folder.file("list");
    list = new ListFile(copy, rules);
    try {
      FileArguments.copy(file, copy);
    } catch (BadInputException e) {
      close();
      throw e;
    }
  }

  /** Reads it to its end. {@code nothingHappened} starts the message that refuses a bad file. */
  public ListFile.Summary check(String nothingHappened) {
    try {
      return list.check();
    } catch (BadFileException e) {
      throw new BadInputException(nothingHappened + ": " + e.getMessage() + ".");
    }
  }

  public Feed feed() {
    return element -> list.forEach(line -> element.accept(line.entry()));
  }

  @Override
  public void close() {
    folder.close();
  }
}
