package winnow.cli.setup;

import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;

@Command(
    name = "rebind",
    description = {
      "Make the ledger accept this configuration's namespace, task queue, zone and provider.",
      "Use it only when the same collections have moved. All earlier charges still count, and a worker with the old values sends nothing more."
    },
    footer = "  winnow rebind --note 'the provider moved to a new host'")
public final class RebindCommand extends Subcommand {
  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    Act act = actor.actWithNote();
    try (Ledger ledger = config().openExistingLedger()) {
      List<String> changes = new LedgerBinding(ledger).rebind(act);
      String subject = "The ledger " + ledger.name();
      if (changes.isEmpty()) {
        say(subject + " fits this configuration already. Nothing was changed.");
      } else {
        say(subject + " now takes the values of this configuration. These differed:");
        changes.forEach(change -> say("  " + change));
        say("Restart every worker with this configuration.");
      }
      return Exit.DONE;
    }
  }
}
