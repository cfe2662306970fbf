package winnow.cli.collect;

import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.control.LedgerBinding;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;

/** A command that starts a list: on a server, on an embedded one, or as a dry run. */
abstract class LaunchCommand extends Subcommand {
  @Option(
      names = "--wait",
      description = "Show progress, until the end or until the rest must wait.")
  private boolean wait;

  @Option(
      names = "--dry-run",
      description = "Show who would be sent, and the first request. Changes nothing.")
  private boolean dryRun;

  @Option(
      names = "--embedded",
      description =
          "Run on an in-process Temporal server and worker, with the real ledger and provider.")
  private boolean embedded;

  @Option(
      names = "--by",
      paramLabel = "NAME",
      description =
          "Who starts this list. Default: the login name, or no name under review.hand_started.")
  private @Nullable String by;

  /** Who is on record for what this command does. */
  final String by() {
    return ActorOptions.orLogin(by);
  }

  /**
   * Who is on record as the list's starter. Under {@code hand_started} the login name will not do,
   * since the same person could then approve the list under their own name.
   */
  final @Nullable String starter(Config config) {
    return by == null && config.policy().review().handStarted() ? null : by();
  }

  final boolean isDryRun() {
    return dryRun;
  }

  final int run(Config config, CollectionJob job) {
    config.requireProvider();
    if (dryRun) {
      return new DryRun(terminal(), config).show(job);
    }
    JobLauncher launch = new JobLauncher(terminal(), config, job);
    if (!embedded) {
      requireFittingLedger(config);
      try (Server server = connect()) {
        return launch.on(new Runs(server, config.taskQueue()), wait);
      }
    }
    // A scratch container would get a new ledger each day, and charge everybody again.
    try (Ledger ledger = config.openExistingLedger()) {
      LedgerBinding binding = new LedgerBinding(ledger);
      if (!binding.isSetUp()) {
        throw config.noLedger();
      }
      binding.require();
      terminal().note("Ledger: " + ledger.name());
      try (Server server = connect()) {
        LedgerCheck.require(new Runs(server, config.taskQueue()), ledger);
      } catch (TemporalException e) {
        // A server that answers with an error may well remember another ledger.
        if (!Server.isUnreachable(e)) {
          throw e;
        }
        terminal().note("No Temporal server answers, so this ledger is not checked against one.");
      }
      return launch.embedded(ledger);
    }
  }

  /**
   * A start needs no ledger, since the worker stores the list. But one that can be read must fit.
   */
  private void requireFittingLedger(Config config) {
    try {
      if (config.hasLedger()) {
        try (Ledger ledger = config.openLedger()) {
          new LedgerBinding(ledger).require();
        }
      }
    } catch (LedgerException e) {
      terminal().note(String.valueOf(e.getMessage()));
    }
  }
}
