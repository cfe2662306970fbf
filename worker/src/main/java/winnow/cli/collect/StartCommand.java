package winnow.cli.collect;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.BadInputException;
import winnow.config.Config;
import winnow.workflows.format.Text;

/** A command that starts a list for a date, in a person's name. */
abstract class StartCommand extends LaunchCommand {
  @Option(
      names = "--date",
      paramLabel = "DATE",
      description = "The due date. Default: today, in calendar.zone.")
  private @Nullable LocalDate date;

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description = "Who starts this list. Default: the login name.")
  private String by = ActorOptions.login();

  final String by() {
    if (by.isBlank()) {
      throw new BadInputException("--by needs a name.");
    }
    return Text.line(by.strip(), 100);
  }

  final boolean hasDate() {
    return date != null;
  }

  final LocalDate date(Config config) {
    return date != null ? date : config.today();
  }
}
