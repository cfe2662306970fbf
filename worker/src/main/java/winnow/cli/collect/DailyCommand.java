package winnow.cli.collect;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import winnow.config.Config;
import winnow.ledger.intake.Elements;
import winnow.ledger.store.ListKind;

@Command(
    name = "daily",
    description = "Fetch a day's list from the source, and collect it.",
    footer = "  winnow daily --date 2027-01-04 --wait")
public final class DailyCommand extends StartCommand {
  @Override
  public Integer call() {
    Config config = config();
    config.requireSource();
    return run(config, job(config, date(config), starter(config)));
  }

  public static CollectionJob job(Config config, LocalDate date, @Nullable String by) {
    String key = CollectionJob.newKey(date);
    return new CollectionJob(
        CollectionJob.header(config, "daily-" + key, ListKind.DAILY, date, by),
        () -> Elements.of(config.source().orElseThrow().due(date)),
        starter -> starter.daily(key, date));
  }
}
