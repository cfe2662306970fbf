package winnow.cli.operate;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.BadInputException;
import winnow.operations.Resolutions;
import winnow.provider.Protocol;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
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
      names = "--reason",
      paramLabel = "CODE",
      description = "The provider's reason for those in --without. Holds and retries go by it.")
  private @Nullable String reason;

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

      Protocol protocol = config.provider().protocol();
      return withRunsIfReachable(
          config,
          runs -> {
            Resolutions resolutions = new Resolutions(ledger, protocol, runs);
            return all ? resolveAll(resolutions, decision) : resolveOne(resolutions, decision);
          });
    }
  }

  private Decision decision() {
    String word = words.get(words.size() - 1);
    Decision decision = LowercaseEnum.find(Decision.class, word).orElse(null);
    if (decision == null) {
      throw new BadInputException(
          "\"" + word + "\" is not a decision. Use collected, retry, recheck or cancel.");
    }
    if (all && (words.size() > 1 || attempt != null || !without.isEmpty())) {
      throw new BadInputException("--all takes no workflow, no --attempt and no --without.");
    }
    if (!all && (words.size() < 2 || attempt == null)) {
      throw new BadInputException(
          "Name the workflow, the decision and --attempt. `winnow status` shows the whole command.");
    }
    if (reason != null && without.isEmpty()) {
      throw new BadInputException("--reason is for the entries in --without, and none is named.");
    }
    if (!all && dryRun && decision != Decision.RECHECK) {
      throw new BadInputException("--dry-run is for recheck and for --all.");
    }
    return decision;
  }

  private int resolveOne(Resolutions resolutions, Decision decision) {
    Act act = actor.act();
    Resolution resolution =
        new Resolution(decision, requireNonNull(attempt), act.by(), act.note(), without, reason);
    Resolutions.Resolved result = resolutions.one(words.get(0), resolution, dryRun);
    if (result.taken()) {
      say(text(result));
    } else {
      terminal().note(text(result));
    }
    return result.taken() ? Exit.DONE : Exit.FAILED;
  }

  private int resolveAll(Resolutions resolutions, Decision decision) {
    List<Resolutions.Resolved> results = resolutions.all(decision, actor.act(), dryRun);
    results.forEach(result -> say(result.workflowId() + ": " + text(result)));
    say(dryRun ? "Dry run: nothing was changed." : Resolutions.summary(results));
    return dryRun || results.stream().allMatch(Resolutions.Resolved::taken)
        ? Exit.DONE
        : Exit.ATTENTION;
  }

  private static String text(Resolutions.Resolved result) {
    return result.message()
        + (result.reread() == null ? "" : " " + Display.meaning(result.reread()));
  }
}
