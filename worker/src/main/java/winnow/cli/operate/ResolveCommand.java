package winnow.cli.operate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Decisions;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Act;
import winnow.temporal.Runs;
import winnow.workflows.Cause;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.format.LowercaseEnum;

@Command(
    name = "resolve",
    description = "Decide an attempt that waits for a person.",
    customSynopsis = {
      "winnow resolve WORKFLOW DECISION --attempt=ID [OPTIONS]",
      "       winnow resolve --all recheck|retry [OPTIONS]"
    },
    footer = {
      "  winnow resolve collect-march retry --attempt 5b0e8c3a-... --without 42",
      "  winnow resolve --all recheck --dry-run"
    })
public final class ResolveCommand extends Subcommand {
  @Parameters(
      arity = "1..2",
      paramLabel = "[WORKFLOW] DECISION",
      description = {
        "collected: the provider did charge it.",
        "retry: it charged nobody; send again.",
        "recheck: read the stored reply again.",
        "cancel: it charged nobody; give up."
      })
  private List<String> words = new ArrayList<>();

  @Option(names = "--attempt", paramLabel = "ID", description = "As `winnow status` shows it.")
  private @Nullable String attempt;

  @Option(
      names = "--without",
      paramLabel = "ID",
      arity = "1..*",
      split = ",",
      description = "IDs or references that were not charged, to record as rejected.")
  private List<String> without = new ArrayList<>();

  @Option(
      names = "--all",
      description = "Every parked batch: recheck, or retry those that were refused.")
  private boolean all;

  @Option(
      names = "--dry-run",
      description = "Show what recheck, or --all, would do. Changes nothing.")
  private boolean dryRun;

  @Mixin private final ActorOptions actor = new ActorOptions();

  @Override
  public Integer call() {
    Decision decision = decision();
    Config config = config();
    try (Ledger ledger = config.openLedger()) {
      Decisions decisions = new Decisions(ledger, config.provider().protocol());
      List<OpenBatches.OpenBatch> parked =
          new OpenBatches(ledger)
              .open().stream().filter(batch -> batch.parked().isPresent()).toList();
      return withRunsIfReachable(
          config,
          runs ->
              all
                  ? resolveAll(decisions, runs, decision, parked)
                  : resolveOne(decisions, runs, decision, parked));
    }
  }

  private Decision decision() {
    String word = words.get(words.size() - 1);
    Decision decision =
        LowercaseEnum.find(Decision.class, word)
            .orElseThrow(
                () ->
                    new BadInputException(
                        "\""
                            + word
                            + "\" is not a decision. Use collected, retry, recheck or cancel."));
    if (all && (words.size() > 1 || attempt != null || !without.isEmpty())) {
      throw new BadInputException("--all takes no workflow, no --attempt and no --without.");
    }
    if (all && decision != Decision.RECHECK && decision != Decision.RETRY) {
      throw new BadInputException(
          "--all serves recheck and retry only. A doubt is never decided in bulk.");
    }
    if (!all && (words.size() < 2 || attempt == null)) {
      throw new BadInputException(
          "Name the workflow, the decision and --attempt. `winnow status` shows the whole command.");
    }
    if (!all && dryRun && decision != Decision.RECHECK) {
      throw new BadInputException("--dry-run is for recheck and for --all.");
    }
    return decision;
  }

  private int resolveOne(
      Decisions decisions,
      Optional<Runs> runs,
      Decision decision,
      List<OpenBatches.OpenBatch> parked) {
    Optional<OpenBatches.OpenBatch> batch =
        parked.stream().filter(open -> attemptOf(open).equals(attempt)).findAny();
    if (batch.isEmpty() && dryRun) {
      throw new BadInputException("The attempt " + attempt + " does not wait for a person.");
    }
    if (batch.isEmpty() && decision == Decision.RETRY) {
      // Only a batch that was seen parked has been checked for a workflow that can send it.
      terminal()
          .note(
              "Nothing was changed: the attempt "
                  + attempt
                  + " does not wait for a person. `winnow status` shows those that do.");
      return Exit.FAILED;
    }
    DecisionResult ruling =
        decide(decisions, runs, decision, words.get(0), requireNonNull(attempt), batch);
    if (ruling.taken()) {
      say(ruling.message());
    } else {
      terminal().note(ruling.message());
    }
    return ruling.taken() ? Exit.DONE : Exit.FAILED;
  }

  private int resolveAll(
      Decisions decisions,
      Optional<Runs> runs,
      Decision decision,
      List<OpenBatches.OpenBatch> parked) {
    int taken = 0;
    for (OpenBatches.OpenBatch batch : parked) {
      Cause cause = batch.parked().orElseThrow().cause();
      DecisionResult ruling =
          cause == Cause.REFUSED || (cause == Cause.IN_DOUBT && decision == Decision.RECHECK)
              ? decide(
                  decisions,
                  runs,
                  decision,
                  batch.workflowId(),
                  attemptOf(batch),
                  Optional.of(batch))
              : new DecisionResult(
                  false, "Left as it is: cause " + cause.word() + " is never decided in bulk.");
      taken += ruling.taken() ? 1 : 0;
      say(batch.workflowId() + ": " + ruling.message());
    }
    say(
        dryRun
            ? "Dry run: nothing was changed."
            : "Decided " + taken + " of " + parked.size() + " parked batches.");
    return dryRun || taken == parked.size() ? Exit.DONE : Exit.ATTENTION;
  }

  private DecisionResult decide(
      Decisions decisions,
      Optional<Runs> runs,
      Decision decision,
      String workflow,
      String id,
      Optional<OpenBatches.OpenBatch> batch) {
    if (decision == Decision.RETRY && runs.isEmpty()) {
      return new DecisionResult(
          false,
          "Nothing was changed: retry needs Temporal, to know that a workflow is there to send the batch.");
    }
    if (decision == Decision.RETRY
        && batch
            .filter(
                open -> open.replaced() || runs.get().life(open.workflowId()) != Runs.Life.RUNNING)
            .isPresent()) {
      return new DecisionResult(
          false,
          "Nothing was changed: its workflow is gone, so nothing would send it. Decide cancel, then collect these users again.");
    }
    if (dryRun) {
      return new DecisionResult(
          true,
          decision == Decision.RETRY
              ? "would be sent again."
              : "would be: " + Display.meaning(decisions.reread(id, all)));
    }
    Act act = actor.act();
    DecisionResult ruling =
        decisions.decide(
            workflow, new Resolution(decision, id, act.by(), act.note(), without), all);
    if (ruling.taken()) {
      runs.ifPresent(
          reachable ->
              reachable.wake(
                  batch.map(OpenBatches.OpenBatch::workflowId).orElse(workflow),
                  decision.word() + ", says " + act.by()));
    }
    return ruling;
  }

  private static String attemptOf(OpenBatches.OpenBatch batch) {
    return requireNonNull(batch.parked().orElseThrow().call()).attempt();
  }
}
