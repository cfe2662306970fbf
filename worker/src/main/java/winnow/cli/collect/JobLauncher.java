package winnow.cli.collect;

import static java.util.Objects.requireNonNull;

import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CopyOnWriteArrayList;
import winnow.cli.support.ActorOptions;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.OnSignal;
import winnow.cli.support.Terminal;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.store.Act;
import winnow.ledger.store.ListKind;
import winnow.operations.health.Problem;
import winnow.operations.health.ShortfallChecks;
import winnow.starter.CollectionHandle;
import winnow.starter.Starter;
import winnow.temporal.Runs;
import winnow.temporal.TemporalException;
import winnow.worker.Embedded;
import winnow.workflows.Amounts;
import winnow.workflows.Totals;

/** Starts a job, on the server or on an embedded one, and says how it went. */
public record JobLauncher(Terminal terminal, Config config, CollectionJob job) {

  int on(Runs runs, boolean wait) {

    List<CollectionHandle> started = start(runs.server().client(), new ArrayList<>(), true);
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
      RunFollower watch =
          new RunFollower(terminal, ledger, new StallDetector(terminal, ledger, runs));
      RunFollower.Ending ending = watch.follow(started);
      if (ending == RunFollower.Ending.WAITING) {
        terminal.note("The run stays open. `winnow status` follows it.");
      }
      return finish(ledger, watch, ending);
    }
  }

  public int embedded(Ledger ledger) {
    List<CollectionHandle> started = new CopyOnWriteArrayList<>();
    RunFollower watch =
        new RunFollower(terminal, ledger, new StallDetector(terminal, ledger, null));
    Embedded server = new Embedded(config, ledger);
    Act act = new Act(ActorOptions.login(), "the embedded run ended");
    Runnable stop =
        () ->
            server.stop(
                () ->
                    started.forEach(
                        run -> new Cancellations(ledger).cancel(run.workflowId(), act)));
    RunFollower.Ending ending;
    try (OnSignal unused =
        OnSignal.run(
            () -> {
              stop.run();
              terminal.note(
                  "Stopped. What was unsent is cancelled. Run it again" + job.sameDate() + ".");
            })) {
      ending = watch.follow(start(server.client(), started, false));
    } finally {
      stop.run();
    }
    if (ending == RunFollower.Ending.WAITING) {
      terminal.note(
          "An embedded run cannot wait, so what was unsent is cancelled. Run it again"
              + job.sameDate()
              + ".");
      Display.parked(
          terminal,
          new OpenBatches(ledger)
              .open().stream()
                  .filter(
                      batch ->
                          started.stream()
                              .anyMatch(run -> run.workflowId().equals(batch.listWorkflowId())))
                  .toList(),
          batch -> false);
    }
    return finish(
        ledger,
        watch,
        ending == RunFollower.Ending.WAITING && watch.totals().isEmpty()
            ? RunFollower.Ending.FAILED
            : ending);
  }

  private List<CollectionHandle> start(
      WorkflowClient client, List<CollectionHandle> started, boolean announce) {
    String again =
        " To be sure, run the same command again" + job.sameDate() + ": nobody is charged twice.";
    try (OnSignal unused =
        OnSignal.run(() -> terminal.note("Stopped. The list may not have been started." + again))) {
      CollectionHandle run =
          job.start()
              .on(
                  Starter.on(client, config.taskQueue())
                      .by(requireNonNull(job.header().startedBy())));
      started.add(run);
      if (announce) {
        terminal.say(run.workflowId());
        terminal.out().flush();
      }
      return started;
    } catch (WorkflowException e) {
      throw new TemporalException(notStarted(e) + again, e);
    }
  }

  private static String notStarted(WorkflowException e) {
    return "Temporal did not confirm the start: "
        + Objects.requireNonNullElse(e.getCause(), e).getMessage()
        + ".";
  }

  /**
   * Returns whether it decides the exit code, as it does for a run that answers for the whole date.
   */
  private boolean showShortfall(Ledger ledger, LocalDate date) {
    Optional<Problem> shortfall = ShortfallChecks.on(ledger, date);
    shortfall.ifPresent(problem -> Display.problem(terminal, problem));
    return shortfall.isPresent()
        && job.header().kind() != ListKind.GIVEN
        && job.header().kind() != ListKind.RETRY;
  }

  private int finish(Ledger ledger, RunFollower watch, RunFollower.Ending ending) {
    Optional<Totals> totals = watch.totals();
    totals.ifPresent(found -> Display.totals(terminal, found));
    watch
        .amounts()
        .map(Amounts::summary)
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
