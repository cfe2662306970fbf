package winnow.cli;

import java.time.LocalDate;
import picocli.CommandLine.Command;
import winnow.config.Config;

@Command(
    name = "daily",
    description = "Fetch a day's list from the source, and collect it.",
    footer = "  winnow daily --date 2027-01-04 --wait")
final class DailyCommand extends Starting {
  @Override
  public Integer call() {
    Config config = config();
    config.requireSource();
    return run(config, job(config, date(config)));
  }

  static Job job(Config config, LocalDate date) {
    return new Job(
        date,
        true,
        () -> config.source().orElseThrow().due(date),
        (starter, started) -> started.accept(starter.daily(Job.newKey(date), date)));
  }
}
