package winnow.cli.operate;

import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Display;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.events.Deliveries;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.Days;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.ScheduledRuns;
import winnow.ledger.store.Brake;
import winnow.ledger.store.WorkflowResults;
import winnow.report.Wording;
import winnow.temporal.AbandonedBatches;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;
import winnow.workflows.CollectionState;
import winnow.workflows.Status;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

@Command(
    name = "status",
    description = "Show what is open, and what needs a person. Exits 3 if anything does.",
    footer = {"  winnow status", "  winnow status daily-2027-01-04-3f9c2b7d51e0-batch-7"})
public final class StatusCommand extends Subcommand {
  private static final int RECENT_DAYS = 5;

  @Parameters(
      arity = "0..1",
      paramLabel = "WORKFLOW",
      description = "Only this workflow, with its totals.")
  private @Nullable String workflow;

  private boolean attention;

  @Override
  public Integer call() {
    Config config = config();
    try (Ledger ledger = config.openLedger()) {
      return withRunsIfReachable(
          config,
          runs -> {
            if (workflow == null) {
              showAll(ledger, runs);
            } else {
              showOne(ledger, runs, workflow);
            }
            return attention ? Exit.ATTENTION : Exit.DONE;
          });
    }
  }

  private void showAll(Ledger ledger, Optional<Runs> runs) {
    say("Ledger: " + ledger.name());
    for (Days.Day day : new Days(ledger).recent(RECENT_DAYS)) {
      attention |= day.overdue();
      Wording.day(day).forEach(this::say);
    }
    new ScheduledRuns(ledger)
        .missed()
        .ifPresent(
            date ->
                alert(
                    "The scheduled list of "
                        + date
                        + " is missing. `winnow daily --date "
                        + date
                        + "` collects it."));
    List<OpenBatches.OpenBatch> open = new OpenBatches(ledger).open();
    Set<OpenBatches.OpenBatch> gone = orphans(runs, ledger, open);
    showBrake(ledger);
    showOpen(open, gone);
    runs.ifPresent(
        reachable -> {
          showWorkers(reachable, ledger, () -> !open.isEmpty() || !reachable.running().isEmpty());
          // A run whose source or ledger is down has nothing in the ledger to be found by.
          Set<String> unlisted = reachable.needingAttention();
          open.stream()
              .filter(batch -> batch.parked().isPresent())
              .forEach(batch -> unlisted.remove(batch.workflowId()));
          unlisted.stream().limit(3).forEach(id -> showOwnWord(id, reachable.status(id), true));
          unlisted.stream().skip(3).forEach(id -> alert("Needs attention: " + id));
        });
    for (Deliveries.Backlog backlog : new Deliveries(ledger).backlogs()) {
      if (backlog.events() > 0) {
        attention |= backlog.problem() != null;
        say(
            "Undelivered events for "
                + backlog.key()
                + ": "
                + backlog.events()
                + (backlog.problem() == null ? "." : " (" + backlog.problem() + ")."));
      }
    }
    if (!attention) {
      say("Nothing needs attention.");
    }
  }

  private void showOne(Ledger ledger, Optional<Runs> runs, String id) {
    OpenBatches overview = new OpenBatches(ledger);
    Optional<BatchRef> batches = overview.batchesOf(id);
    Runs.Life life = runs.map(reachable -> reachable.life(id)).orElse(Runs.Life.UNKNOWN);
    if (batches.isEmpty() && life == Runs.Life.UNKNOWN) {
      throw new BadInputException("The ledger " + ledger.name() + " knows no workflow " + id + ".");
    }
    say(
        "Workflow "
            + id
            + (life == Runs.Life.UNKNOWN
                ? ""
                : life == Runs.Life.RUNNING ? " is running." : " is closed."));
    batches.ifPresent(ref -> Display.totals(terminal(), WorkflowResults.totals(ledger, ref)));
    List<OpenBatches.OpenBatch> open =
        overview.open().stream()
            .filter(batch -> batch.workflowId().equals(id) || batch.listWorkflowId().equals(id))
            .toList();
    Set<OpenBatches.OpenBatch> gone = orphans(runs, ledger, open);
    if (!open.isEmpty()) {
      showBrake(ledger);
      showOpen(open, gone);
    }
    runs.ifPresent(
        reachable ->
            showWorkers(reachable, ledger, () -> !open.isEmpty() || life == Runs.Life.RUNNING));
    // Only the run itself knows that its source or its ledger is down.
    if (batches.isEmpty() || (life == Runs.Life.RUNNING && !attention)) {
      showOwnWord(
          id,
          runs.orElseThrow()
              .status(id)
              .filter(now -> open.stream().noneMatch(batch -> why(batch).equals(now.detail()))),
          false);
    }
  }

  private void showBrake(Ledger ledger) {
    new Brake(ledger)
        .reason()
        .ifPresent(why -> alert("The brake is on: " + why + ". `winnow resume` lifts it."));
  }

  private void showOpen(List<OpenBatches.OpenBatch> open, Set<OpenBatches.OpenBatch> gone) {
    attention |= open.stream().anyMatch(batch -> batch.parked().isPresent());
    Display.parked(terminal(), open, batch -> !gone.contains(batch));
    Map<String, List<OpenBatches.OpenBatch>> byReason =
        open.stream()
            .filter(batch -> batch.parked().isEmpty())
            .collect(groupingBy(StatusCommand::why, LinkedHashMap::new, Collectors.toList()));
    byReason.forEach(
        (why, batches) ->
            say(
                "Open: "
                    + batches.get(0).workflowId()
                    + (batches.size() > 1 ? " and " + (batches.size() - 1) + " more" : "")
                    + ", "
                    + Text.entries(batches.stream().mapToLong(OpenBatches.OpenBatch::open).sum())
                    + ". "
                    + why));
    gone.forEach(this::showGone);
  }

  private static String why(OpenBatches.OpenBatch batch) {
    return batch.obstacle() instanceof Step.Waiting waiting
        ? waiting.why()
        : "Queued, or in a call.";
  }

  private static Set<OpenBatches.OpenBatch> orphans(
      Optional<Runs> runs, Ledger ledger, List<OpenBatches.OpenBatch> open) {
    return runs.isEmpty() || open.isEmpty()
        ? Set.of()
        : new LinkedHashSet<>(
            new AbandonedBatches(runs.get(), new OpenBatches(ledger)).among(open));
  }

  private void showGone(OpenBatches.OpenBatch batch) {
    // Its workflow ID may name a newer run by now, which must not be cancelled with it.
    String name = batch.replaced() ? batch.runId() : batch.workflowId();
    alert(
        "Workflow gone: "
            + batch.workflowId()
            + ", "
            + Text.entries(batch.open())
            + " open, and nothing will send them. "
            + (batch.parked().isPresent()
                ? "Decide its attempt."
                : "`winnow cancel " + Text.shellWord(name) + "` closes them."));
  }

  /** Work that has no worker would wait for ever. */
  private void showWorkers(Runs runs, Ledger ledger, BooleanSupplier anyWork) {
    List<Runs.Poller> workers = runs.pollers(terminal().clock().instant());
    if (workers.isEmpty() && anyWork.getAsBoolean()) {
      alert("No worker polls the task queue " + runs.taskQueue() + ".");
    }
    LedgerCheck.stranger(workers, ledger)
        .ifPresent(why -> alert("This is not the whole picture: " + why + "."));
  }

  private void showOwnWord(String id, Optional<Status> status, boolean listedAsParked) {
    if (status.map(now -> now.state() == CollectionState.NEEDS_ATTENTION).orElse(listedAsParked)) {
      alert(
          "Needs attention: "
              + id
              + status.map(Status::cause).map(cause -> ", cause " + cause.word()).orElse(""));
    }
    status.ifPresent(now -> say("  " + now.detail()));
  }

  private void alert(String line) {
    attention = true;
    say(line);
  }
}
