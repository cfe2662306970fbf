package winnow.cli.operate;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.Returns;
import winnow.ledger.store.Act;
import winnow.operations.Cancelling;
import winnow.report.Wording;

@Command(
    name = "cancel",
    description =
        "Cancel a workflow's unsent entries. A call in flight finishes, and a doubt stays.",
    footer = "  winnow cancel collect-march --note 'wrong file'")
public final class CancelCommand extends Subcommand {
  @Parameters(
      paramLabel = "WORKFLOW",
      description = "A list's workflow, one batch's, or the run ID that `winnow status` gives.")
  private String workflow = "";

  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    Config config = config();
    Act act = actor.act();
    try (Ledger ledger = config.openLedger()) {
      Cancelling cancelling = new Cancelling(ledger);
      Cancelling.Written written = cancelling.write(workflow, act);
      Cancelling.Cancelled cancelled =
          withRunsIfReachable(config, runs -> cancelling.tellTemporal(written, runs));
      say(cancelled.message());
      if (cancelled.totals() != null) {
        Returns returns =
            new OpenBatches(ledger)
                .batchesOf(workflow)
                .map(ref -> Returns.of(ledger, ref))
                .orElse(Returns.NONE);
        say(Wording.counts(cancelled.totals(), returns));
      }
      Display.parked(terminal(), cancelled.doubts());
      return cancelled.doubts().isEmpty() ? Exit.DONE : Exit.ATTENTION;
    }
  }
}
