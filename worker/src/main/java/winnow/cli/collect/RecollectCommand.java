package winnow.cli.collect;

import java.time.LocalDate;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.config.Config;
import winnow.ledger.again.RecollectChoice;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.BadInputException;
import winnow.operations.Recollecting;

@Command(
    name = "recollect",
    description =
        "Send again the debts of a date that were skipped, or the debts that you name. Nobody is charged twice.",
    footer = {
      "  winnow recollect --date 2027-01-04 --dry-run",
      "  winnow recollect --date 2027-01-04 --as 2027-01-06 --wait",
      "  winnow recollect --reference INV-1042 --note 'the customer has agreed'"
    })
public final class RecollectCommand extends StartCommand {
  @Option(
      names = "--outcome",
      paramLabel = "OUTCOME",
      description = "Which entries: skipped, rejected, cancelled or returned. Default: skipped.")
  private RecollectChoice.@Nullable Pick pick;

  @Option(
      names = "--reference",
      arity = "1..*",
      paramLabel = "REF",
      description = "The debts to send, in place of --date. It needs --note.")
  private List<String> references = List.of();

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
    if (hasDate() != references.isEmpty() || (pick != null && !hasDate())) {
      throw new BadInputException(
          "recollect needs either --date, the date whose entries are sent again, or --reference. --outcome goes with --date.");
    }
    RecollectChoice wanted =
        hasDate()
            ? new RecollectChoice(
                date(config),
                Objects.requireNonNullElse(pick, RecollectChoice.Pick.SKIPPED),
                newDueDate)
            : new RecollectChoice(new RecollectChoice.Named(references), newDueDate);
    try (Ledger ledger = config.openExistingLedger();
        Recollecting again =
            new Recollecting(
                config, ledger, wanted, new Act(by(), note), starter(config), isDryRun())) {
      int code = Exit.DONE;
      if (again.isEmpty()) {
        say(again.summary());
      } else {
        terminal().note(again.summary());
        code = run(config, new CollectionJob(again.header(), again::elements, again::start));
      }
      return code == Exit.DONE && again.sourceIsDown() ? Exit.ATTENTION : code;
    }
  }
}
