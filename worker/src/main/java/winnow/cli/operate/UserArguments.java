package winnow.cli.operate;

import static java.util.Objects.requireNonNull;

import java.nio.file.Path;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ListFileArgument;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.operations.BadInputException;

/** The users that {@code hold} and {@code release} act on: one ID, or those of a list file. */
final class UserArguments {
  @Parameters(arity = "0..1", paramLabel = "ID", description = "The user's ID.")
  private @Nullable String id;

  @Option(
      names = "--file",
      paramLabel = "FILE",
      description = "A list file, as for collect. Only its users count.")
  private @Nullable Path file;

  /** Returns what {@code one} or {@code many} says that it did. The file is checked whole first. */
  String apply(EntryRules rules, Function<String, String> one, Function<Feed, String> many) {
    if ((id == null) == (file == null)) {
      throw new BadInputException("Give a user's ID or --file, and not both.");
    }
    if (file == null) {
      return one.apply(requireNonNull(id));
    }
    try (ListFileArgument list = new ListFileArgument(file, rules.withoutRequest())) {
      var unused = list.check("Nothing was changed. " + file);
      return many.apply(list.feed());
    }
  }
}
