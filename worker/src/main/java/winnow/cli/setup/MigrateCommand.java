package winnow.cli.setup;

import picocli.CommandLine.Command;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Migration;

@Command(
    name = "migrate",
    description = {
      "Bring the ledger of an earlier release up to this one's format. A worker does so too.",
      "Stop the earlier release's workers first: they can write nothing afterwards."
    },
    footer = "  winnow migrate")
public final class MigrateCommand extends Subcommand {
  @Override
  public Integer call() {
    Config config = config();
    if (!config.hasLedger()) {
      throw config.noLedger();
    }
    try (Ledger ledger = Migration.open(config.ledgerUrl(), config.policy(), config.clock())) {
      say("The ledger " + ledger.name() + " has this release's format.");
      return Exit.DONE;
    }
  }
}
