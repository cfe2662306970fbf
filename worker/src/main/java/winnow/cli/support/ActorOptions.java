package winnow.cli.support;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import winnow.ledger.store.Act;
import winnow.operations.BadInputException;
import winnow.workflows.format.Text;

/** The options of every command that is recorded as an act of a person. */
public final class ActorOptions {
  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Who does this. Default: the login name.")
  private @Nullable String by;

  @Option(names = "--note", paramLabel = "TEXT", description = "Why, for the record.")
  private @Nullable String note;

  public static String login() {
    return System.getProperty("user.name");
  }

  public Act act() {
    return new Act(orLogin(by), note);
  }

  /** Whether {@code --by} was given. */
  public boolean isNamed() {
    return by != null;
  }

  /** The name that {@code --by} gave, or else the login name. */
  public static String orLogin(@Nullable String by) {
    if (by != null && by.isBlank()) {
      throw new BadInputException("--by needs a name.");
    }
    return by == null ? login() : Text.line(by.strip(), 100);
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
