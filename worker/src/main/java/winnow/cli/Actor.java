package winnow.cli;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import winnow.ledger.Act;

/** The options of every command that is recorded as an act of a person. */
final class Actor {
  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Who does this. Default: the login name.")
  private String by = login();

  @Option(names = "--note", paramLabel = "TEXT", description = "Why, for the record.")
  private @Nullable String note;

  static String login() {
    return System.getProperty("user.name");
  }

  Act act() {
    if (by.isBlank()) {
      throw new BadInputException("--by needs a name.");
    }
    return new Act(by, note);
  }
}
