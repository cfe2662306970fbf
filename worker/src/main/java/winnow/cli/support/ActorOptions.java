package winnow.cli.support;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import winnow.ledger.store.Act;

/** The options of every command that is recorded as an act of a person. */
public final class ActorOptions {
  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Who does this. Default: the login name.")
  private String by = login();

  @Option(names = "--note", paramLabel = "TEXT", description = "Why, for the record.")
  private @Nullable String note;

  public static String login() {
    return System.getProperty("user.name");
  }

  public Act act() {
    if (by.isBlank()) {
      throw new BadInputException("--by needs a name.");
    }
    return new Act(by, note);
  }

  /** For an act that nobody should do without saying why. */
  public Act actWithNote() {
    Act act = act();
    if (act.note() == null) {
      throw new BadInputException("Nothing was changed: say why with --note.");
    }
    return act;
  }
}
