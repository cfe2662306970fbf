package winnow.cli.collect;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.BadInputException;
import winnow.cli.support.OnSignal;
import winnow.config.Config;
import winnow.file.BadFileException;
import winnow.file.Line;
import winnow.file.ListFile;
import winnow.workflows.UserId;

@Command(
    name = "collect",
    description = "Collect from the users given, or from those in a file.",
    footer = {"  winnow collect 1 2 3 --wait", "  winnow collect --file march.csv --dry-run"})
public final class CollectCommand extends StartCommand {
  @Parameters(paramLabel = "IDS", description = "User IDs.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "JSON, one ID a line, or a table with a user_id column.")
  private @Nullable Path file;

  @Override
  public Integer call() throws IOException {
    if (ids.isEmpty() == (file == null)) {
      throw new BadInputException("Give user IDs or --file, and not both.");
    }
    Config config = config();
    LocalDate date = date(config);
    if (file == null) {
      List<Line> lines = ids.stream().map(id -> new Line(1, UserId.typed(id).json())).toList();
      return run(config, job(date, lines::forEach));
    }
    // What is sent is what was checked, even from a pipe or from a file that is being edited.
    Path copy = Files.createTempFile("winnow-list", null);
    try (OnSignal unused = OnSignal.run(copy.toFile()::delete)) {
      ListFile list = checked(config, file, copy);
      return run(config, job(date, list::forEach));
    } finally {
      Files.delete(copy);
    }
  }

  private ListFile checked(Config config, Path file, Path copy) {
    try (OnSignal unused = OnSignal.run(() -> terminal().note("Stopped. Nothing was sent."))) {
      try (InputStream input = Files.newInputStream(file);
          OutputStream output = Files.newOutputStream(copy)) {
        input.transferTo(output);
      } catch (IOException e) {
        throw new BadInputException(
            file
                + (e instanceof NoSuchFileException
                    ? " does not exist."
                    : " cannot be read: " + e.getMessage()));
      }
      ListFile list = new ListFile(copy, config.entryRules());
      List<String> ignored = list.check().ignoredColumns();
      if (!ignored.isEmpty()) {
        terminal()
            .note(
                "Only IDs are sent, since provider.request is not set. Not read: "
                    + String.join(", ", ignored)
                    + ".");
      }
      return list;
    } catch (BadFileException e) {
      throw new BadInputException("Nothing was sent. " + file + ": " + e.getMessage() + ".");
    }
  }

  private CollectionJob job(LocalDate date, Consumer<Consumer<Line>> lines) {
    return new CollectionJob(
        date,
        false,
        () -> element -> lines.accept(line -> element.accept(line.entry())),
        (starter, started) -> {
          Parts parts = new Parts(starter, date, started);
          try (OnSignal unused =
              OnSignal.run(() -> terminal().note("Stopped. " + parts.unsent()))) {
            lines.accept(parts::add);
            parts.start();
          }
        });
  }
}
