package winnow.cli.collect;

import java.time.LocalDate;
import picocli.CommandLine.Command;
import winnow.config.Config;

@Command(
    name = "daily",
    description = "Fetch a day's list from the source, and collect it.",
    footer = "  winnow daily --date 2027-01-04 --wait")
public final class DailyCommand extends StartCommand {
  @Override
  public Integer call() {
    Config config = config();
    config.requireSource();
    return run(config, job(config, date(config)));
  }

  public static CollectionJob job(Config config, LocalDate date) {
    return new CollectionJob(
        date,
        true,
        () -> config.source().orElseThrow().due(date),
        (starter, started) -> started.accept(starter.daily(CollectionJob.newKey(date), date)));
  }
}
