package winnow.cli.operate;

import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.LedgerException;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.Returns;
import winnow.ledger.store.WorkflowResults;
import winnow.operations.BadInputException;
import winnow.operations.health.Health;
import winnow.operations.health.HealthReport;
import winnow.temporal.Runs;
import winnow.temporal.Server;
import winnow.temporal.TemporalException;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

@Command(
    name = "status",
    description =
        "Show recent days, what is open, and what needs a person. Exits 3 if anything does.",
    footer = {
      "  winnow status",
      "  winnow status --format json",
      "  winnow status daily-2027-01-04-3f9c2b7d51e0-batch-7"
    })
public final class StatusCommand extends Subcommand {
  private enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      arity = "0..1",
      paramLabel = "WORKFLOW",
      description = "Only this workflow, with its totals.")
  private @Nullable String workflow;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text or json. Default: text.")
  private Format format = Format.TEXT;

  @Option(
      names = "--all",
      description = "List every problem. By default text shows three of each kind.")
  private boolean all;

  @Override
  public Integer call() {
    Config config = config();
    HealthReport report;
    try (Ledger ledger = config.openLedger()) {
      report = show(new Health(config, ledger));
    } catch (LedgerException e) {
      report = HealthReport.withoutLedger(e);
      showAll(config, report);
    }
    return report.ok() ? Exit.DONE : Exit.ATTENTION;
  }

  private HealthReport show(Health health) {
    Server server;
    try {
      server = connect();
    } catch (TemporalException e) {
      terminal().note(e.getMessage() + " Going on with the ledger alone.");
      Supplier<Runs> unreachable =
          () -> {
            throw e;
          };
      return show(health, Optional.empty(), unreachable);
    }
    try (server) {
      Runs runs = new Runs(server, health.config().taskQueue());
      return show(health, Optional.of(runs), () -> runs);
    }
  }

  private HealthReport show(Health health, Optional<Runs> runs, Supplier<Runs> temporal) {
    if (workflow != null) {
      return showOne(health, workflow, runs, temporal);
    }
    HealthReport report = health.check(temporal);
    showAll(health.config(), report);
    return report;
  }

  private void showAll(Config config, HealthReport report) {
    String ledger = Ledger.nameOf(config.ledgerUrl());
    if (format == Format.JSON) {
      terminal().out().println(Json.write(StatusJson.of(report, ledger)));
      return;
    }
    StatusText text = new StatusText(terminal(), all);
    say("Ledger: " + ledger);
    text.days(report);
    text.open(report);
    text.problems(report);
    text.verdict(report.assessment());
  }

  private HealthReport showOne(
      Health health, String id, Optional<Runs> runs, Supplier<Runs> temporal) {
    Ledger ledger = health.ledger();
    Optional<BatchRef> batches = new OpenBatches(ledger).batchesOf(id);
    Optional<Totals> totals = batches.map(ref -> WorkflowResults.totals(ledger, ref));
    Returns returns = batches.map(ref -> Returns.of(ledger, ref)).orElse(Returns.NONE);
    Runs.RunState runState =
        runs.map(reachable -> reachable.stateOf(id)).orElse(Runs.RunState.UNKNOWN);
    if (totals.isEmpty() && runState == Runs.RunState.UNKNOWN) {
      throw new BadInputException("The ledger " + ledger.name() + " knows no workflow " + id + ".");
    }
    boolean running = runState == Runs.RunState.RUNNING;
    // Only the run itself knows that its source or its ledger is down.
    Optional<Status> own =
        runs.filter(
                reachable ->
                    (running || totals.isEmpty())
                        && !reachable.pollers(terminal().clock().instant()).isEmpty())
            .flatMap(reachable -> reachable.status(id));
    HealthReport report = health.checkWorkflow(id, running, own, temporal);
    if (format == Format.JSON) {
      ObjectNode json = StatusJson.of(report, ledger.name()).put("workflow_id", id);
      json.put("returned", returns.entries()).putPOJO("totals", totals.orElse(null));
      terminal().out().println(Json.write(json));
      return report;
    }
    say(
        "Workflow "
            + id
            + (runState == Runs.RunState.UNKNOWN ? "" : running ? " is running." : " is closed."));
    totals.ifPresent(found -> Display.totals(terminal(), found, returns));
    StatusText text = new StatusText(terminal(), all);
    text.open(report);
    text.problems(report);
    own.map(Status::detail)
        .filter(
            detail ->
                report.ok()
                    && report.open().stream().map(StatusText::why).noneMatch(detail::equals))
        .ifPresent(detail -> say("  " + detail));
    return report;
  }
}
