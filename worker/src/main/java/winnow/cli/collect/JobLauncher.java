package winnow.cli.collect;

import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import java.time.LocalDate;
import java.util.Objects;
import java.util.Optional;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.OnSignal;
import winnow.cli.support.Terminal;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.Returns;
import winnow.ledger.store.Act;
import winnow.ledger.store.ListKind;
import winnow.operations.Approving;
import winnow.operations.health.Problem;
import winnow.operations.health.ShortfallChecks;
import winnow.report.Wording;
import winnow.starter.CollectionHandle;
import winnow.starter.TemporalStarter;
import winnow.temporal.Runs;
import winnow.temporal.TemporalException;
import winnow.worker.Embedded;
import winnow.workflows.Totals;

/** Starts a job, on the server or on an embedded one, and says how it went. */
public record JobLauncher(Terminal terminal, Config config, CollectionJob job) {

  int on(Runs runs, boolean wait) {

    CollectionHandle run = start(runs.server().client());
    terminal.say(run.workflowId());
    terminal.out().flush();
    if (runs.pollers(terminal.clock().instant()).isEmpty()) {
      terminal.note(
          "No worker polls the task queue "
              + config.taskQueue()
              + ". Nothing is sent until `winnow worker` runs.");
    }
    if (!wait) {
      return Exit.DONE;
    }
    try (Ledger ledger = config.openLedger()) {
      RunFollower follower =
          new RunFollower(terminal, ledger, new StallDetector(terminal, ledger, runs), run);
      RunFollower.Ending ending = follower.follow();
      if (ending == RunFollower.Ending.WAITING) {
        terminal.note("The run stays open. `winnow status` follows it.");
      }
      return finish(ledger, follower, ending);
    }
  }

  public int embedded(Ledger ledger) {
    String workflowId = job.header().workflowId();
    Embedded server = new Embedded(config, ledger);
    Act act = new Act(ActorOptions.login(), "the embedded run ended");
    Runnable stop = () -> server.stop(() -> new Cancellations(ledger).cancel(workflowId, act));
    String runAgain = "Run it again" + job.sameDate();
    RunFollower follower;
    RunFollower.Ending ending;
    boolean held;
    try (OnSignal unused =
        OnSignal.run(
            () -> {
              stop.run();
              terminal.note("Stopped. What was unsent is cancelled. " + runAgain + ".");
            })) {
      follower =
          new RunFollower(
              terminal, ledger, new StallDetector(terminal, ledger, null), start(server.client()));
      ending = follower.follow();
      held = new Approving(ledger).held().contains(workflowId);
    } finally {
      stop.run();
    }
    if (ending == RunFollower.Ending.WAITING) {
      terminal.note(
          "An embedded run cannot wait, so what was unsent is cancelled. "
              + runAgain
              + (held
                  ? " and without --embedded, so that a person can approve it, or change what holds it."
                  : "."));
      Display.parked(
          terminal,
          new OpenBatches(ledger)
              .open().stream().filter(batch -> batch.listWorkflowId().equals(workflowId)).toList());
    }
    return finish(
        ledger,
        follower,
        ending == RunFollower.Ending.WAITING && follower.totals().isEmpty()
            ? RunFollower.Ending.FAILED
            : ending);
  }

  private CollectionHandle start(WorkflowClient client) {
    String again =
        " To be sure, run the same command again" + job.sameDate() + ": nobody is charged twice.";
    try (OnSignal unused =
        OnSignal.run(() -> terminal.note("Stopped. The list may not have been started." + again))) {
      return job.start()
          .apply(new TemporalStarter(client, config.taskQueue(), job.header().startedBy()));

    } catch (WorkflowException e) {
      String why = Objects.requireNonNullElse(e.getCause(), e).getMessage();
      throw new TemporalException("Temporal did not confirm the start: " + why + "." + again, e);
    }
  }

  /**
   * Returns whether it decides the exit code, as it does for a run that collects the whole date.
   */
  private boolean showShortfall(Ledger ledger, LocalDate date) {
    Optional<Problem> shortfall = ShortfallChecks.on(ledger, date);
    shortfall.ifPresent(problem -> Display.problem(terminal, problem));
    return shortfall.isPresent()
        && job.header().kind() != ListKind.GIVEN
        && job.header().kind() != ListKind.RETRY;
  }

  private int finish(Ledger ledger, RunFollower follower, RunFollower.Ending ending) {
    Optional<Totals> totals = follower.totals();
    Returns returns = follower.returns();
    if (job.header().kind() == ListKind.RETRY
        && totals.filter(found -> found.total() == 0).isPresent()) {
      terminal.say("No retry was sent. `winnow retries --dry-run` says why.");
    } else {
      totals.ifPresent(found -> Display.totals(terminal, found, returns));
    }
    follower
        .amounts()
        .map(amounts -> Wording.sums(amounts, returns))
        .filter(sums -> !sums.isEmpty())
        .ifPresent(sums -> terminal.say("Amounts: " + sums + "."));
    boolean shortfall =
        ending == RunFollower.Ending.FINISHED
            && totals.isPresent()
            && showShortfall(ledger, totals.get().collectionDate());
    return switch (ending) {
      case FAILED -> Exit.FAILED;
      case WAITING -> Exit.ATTENTION;
      case FINISHED ->
          shortfall || totals.filter(found -> found.open() > 0).isPresent()
              ? Exit.ATTENTION
              : Exit.DONE;
    };
  }
}
