package winnow.cli.operate;

import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Act;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.activity.BatchRef;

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
      // The ledger first: from its commit on nothing is claimed, whatever becomes of the rest.
      List<String> batches = new Cancellations(ledger).cancel(workflow, act);
      String why = "cancelled by " + act.by();
      boolean told =
          withRunsIfReachable(
              config,
              runs ->
                  runs.map(
                          reachable -> {
                            boolean running = reachable.cancel(workflow, why);
                            if (!running) { // A parent that has closed cannot pass it on.
                              batches.forEach(batch -> reachable.wake(batch, why));
                            }
                            return running;
                          })
                      .orElse(false));
      OpenBatches overview = new OpenBatches(ledger);
      Optional<BatchRef> known = overview.batchesOf(workflow);
      if (known.isEmpty() && !told) {
        throw new BadInputException(
            "Nothing was cancelled: the ledger "
                + ledger.name()
                + " knows no workflow "
                + workflow
                + ".");
      }
      say(
          batches.isEmpty() && !told
              ? "Nothing of " + workflow + " was open."
              : "Cancelled " + workflow + ".");
      known.ifPresent(ref -> say(WorkflowResults.totals(ledger, ref).summary()));
      List<OpenBatches.OpenBatch> doubts =
          overview.open().stream()
              .filter(batch -> batch.parked().isPresent() && batches.contains(batch.workflowId()))
              .toList();
      Display.parked(terminal(), doubts, batch -> false);
      return doubts.isEmpty() ? Exit.DONE : Exit.ATTENTION;
    }
  }
}
