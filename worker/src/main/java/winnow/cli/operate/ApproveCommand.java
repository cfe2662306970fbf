package winnow.cli.operate;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.Approving;
import winnow.operations.BadInputException;
import winnow.workflows.Approval;
import winnow.workflows.activity.DecisionResult;

@Command(
    name = "approve",
    description = "Let a list that is held for review be sent.",
    footer =
        "  winnow approve collect-march --without inv-17 --note 'checked against the invoices'")
public final class ApproveCommand extends Subcommand {
  @Parameters(paramLabel = "WORKFLOW", description = "As `winnow status` shows it.")
  private String workflow = "";

  @Option(
      names = "--without",
      paramLabel = "ID",
      arity = "1..*",
      split = ",",
      description =
          "IDs or references to cancel first. An ID stands for all of that user's entries.")
  private List<String> without = new ArrayList<>();

  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    Config config = config();
    if (config.policy().review().handStarted() && !actor.isNamed()) {
      throw new BadInputException(
          "Nothing was approved: review.hand_started needs to know who approves. Add --by NAME.");
    }
    Act act = actor.act();
    try (Ledger ledger = config.openExistingLedger()) {
      new LedgerBinding(ledger).require();
      Approving approving = new Approving(ledger);
      List<String> held = approving.held();
      DecisionResult result =
          approving.approve(workflow, new Approval(act.by(), act.note(), without));
      if (!result.taken()) {
        terminal().note(result.message());
        return Exit.FAILED;
      }
      say(result.message());
      return withRunsIfReachable(
          config,
          runs -> {
            runs.ifPresent(
                temporal -> approving.wakeFreed(held, temporal, "approved by " + act.by()));
            return Exit.DONE;
          });
    }
  }
}
