package winnow.cli.collect;

import java.nio.file.Path;
import java.time.LocalDate;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Exit;
import winnow.cli.support.ListFileArgument;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.entry.EntryRules;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Imports;
import winnow.ledger.store.Act;
import winnow.workflows.format.Text;

@Command(
    name = "import",
    description = {
      "Record entries as collected elsewhere, so that no list sends them. It calls nobody.",
      "Use it for a cut-over, after a restore, or for a debt that was paid another way."
    },
    footer =
        "  winnow import --file charged.csv --date 2027-01-04 --note 'charged by the old system'")
public final class ImportCommand extends Subcommand {
  @Option(
      names = "--file",
      required = true,
      paramLabel = "FILE",
      description = "A list file, as for collect.")
  private Path file = Path.of("");

  @Option(
      names = "--date",
      required = true,
      paramLabel = "DATE",
      description = "The due date that they were collected for.")
  private LocalDate date = LocalDate.EPOCH;

  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    Config config = config();
    Act act = actor.actWithNote();
    // Nothing is sent, so an entry may have fields that the default request would drop.
    EntryRules rules = config.entryRules().withoutRequest();
    try (ListFileArgument list = new ListFileArgument(file, rules);
        Ledger ledger = config.openExistingLedger()) {
      new LedgerBinding(ledger).require();
      var unused = list.check("Nothing was imported. " + file);
      Imports.Result result = new Imports(ledger, rules).record(list.feed(), date, act);
      String sums = result.amounts().summary();
      say(
          "Recorded as collected elsewhere: "
              + Text.entries(result.imported())
              + (sums.isEmpty() ? "." : " (" + sums + ")."));
      if (result.known() > 0) {
        say("On record already, and left as they were: " + Text.entries(result.known()) + ".");
      }
      return Exit.DONE;
    }
  }
}
