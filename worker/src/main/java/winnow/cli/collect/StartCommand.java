package winnow.cli.collect;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import winnow.config.Config;

/** A command that starts a list for a date, in a person's name. */
abstract class StartCommand extends LaunchCommand {
  @Option(
      names = "--date",
      paramLabel = "DATE",
      description = "The due date. Default: today, in calendar.zone.")
  private @Nullable LocalDate date;

  final boolean hasDate() {
    return date != null;
  }

  final LocalDate date(Config config) {
    return date != null ? date : config.today();
  }
}
