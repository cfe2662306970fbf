package winnow.cli.collect;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Exit;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.shortfall.RecollectChoice;
import winnow.ledger.store.Act;
import winnow.operations.Recollecting;

@Command(
    name = "recollect",
    description =
        "Send again the stored entries of a date that were skipped. Nobody is charged twice.",
    footer = {
      "  winnow recollect --date 2027-01-04 --dry-run",
      "  winnow recollect --date 2027-01-04 --as 2027-01-06 --wait"
    })
public final class RecollectCommand extends StartCommand {
  @Option(
      names = "--outcome",
      paramLabel = "OUTCOME",
      description = "Which entries: skipped, rejected, cancelled or returned. Default: skipped.")
  private RecollectChoice.Pick pick = RecollectChoice.Pick.SKIPPED;

  @Option(
      names = "--as",
      paramLabel = "DATE",
      description =
          "A later due date, for entries that you know to be another debt than the one their user was charged for.")
  private @Nullable LocalDate newDueDate;

  @Option(names = "--note", paramLabel = "TEXT", description = "Why, for the record.")
  private @Nullable String note;

  @Override
  public Integer call() {
    Config config = config();
    if (!hasDate()) {
      throw new BadInputException("recollect needs --date, the date whose entries are sent again.");
    }
    try (Ledger ledger = config.openExistingLedger()) {
      Recollecting again =
          new Recollecting(
              config,
              ledger,
              new RecollectChoice(date(config), pick, newDueDate),
              new Act(by(), note),
              starter(config));
      if (again.isEmpty()) {
        say(again.summary());
        return Exit.DONE;
      }
      terminal().note(again.summary());
      return run(config, new CollectionJob(again.header(), again::elements, again::start));
    }
  }
}
