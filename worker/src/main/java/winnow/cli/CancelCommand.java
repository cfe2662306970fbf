package winnow.cli;

import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;
import winnow.config.Config;
import winnow.ledger.Act;
import winnow.ledger.Cancellations;
import winnow.ledger.Ledger;
import winnow.ledger.Overview;
import winnow.ledger.Results;
import winnow.workflows.BatchRef;

@Command(
    name = "cancel",
    description =
        "Cancel a workflow's unsent entries. A call in flight finishes, and a doubt stays.",
    footer = "  winnow cancel collect-march --note 'wrong file'")
final class CancelCommand extends Subcommand {
  @Parameters(
      paramLabel = "WORKFLOW",
      description = "A list's workflow, one batch's, or the run ID that `winnow status` gives.")
  private String workflow = "";

  @Mixin private final Actor actor = new Actor();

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
      Overview overview = new Overview(ledger);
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
      known.ifPresent(ref -> say(Results.totals(ledger, ref).summary()));
      List<Overview.OpenBatch> doubts =
          overview.open().stream()
              .filter(batch -> batch.parked().isPresent() && batches.contains(batch.workflowId()))
              .toList();
      Display.parked(terminal(), doubts, batch -> false);
      return doubts.isEmpty() ? Exit.DONE : Exit.ATTENTION;
    }
  }
}
