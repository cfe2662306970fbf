package winnow.operations.health;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import winnow.collection.Fetcher;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.OpenBatches.OpenBatch;
import winnow.temporal.AbandonedBatches;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;
import winnow.temporal.Schedules;
import winnow.temporal.SearchAttributeSetup;
import winnow.temporal.WorkerSchedule;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.Status;
import winnow.workflows.Visibility;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;

/** The problems that only Temporal can tell of: those of workers, runs and schedules. */
record TemporalChecks(Config config, Ledger ledger, Runs runs) {
  /** Each question costs a worker a replay, and an outage gives every run the same answer. */
  private static final int MOST_ASKED = 5;

  /**
   * What Temporal said.
   *
   * @param running the open runs, without the operator workflow
   * @param abandoned the open batches that no workflow will send
   */
  record Findings(List<Problem> problems, Set<String> running, Set<OpenBatch> abandoned) {
    static final Findings NONE = new Findings(List.of(), Set.of(), Set.of());
  }

  /** Asks everything in one go, so that an outage is handled in one place. */
  Findings read(List<OpenBatch> open) {
    Instant now = config.clock().instant();
    List<Runs.Poller> workers = runs.pollers(now);
    Set<String> running = Sets.difference(runs.running(), Set.of(operatorId()));
    List<OpenBatch> abandoned =
        new AbandonedBatches(runs, new OpenBatches(ledger)).among(open, running);
    List<Problem> problems = troubledRuns(open, !workers.isEmpty());
    if (!running.isEmpty()) {
      // A source that trickles never fails, so its run does not know that anything is wrong.
      for (String id : runs.fetchingSince(now.minus(config.policy().giveUpAfter()))) {
        if (problems.stream().noneMatch(problem -> id.equals(problem.workflowId()))) {
          problems.add(outage(id, Cause.SOURCE, Fetcher.TOO_SLOW));
        }
      }
    }
    if (!workers.isEmpty() || !running.isEmpty()) {
      lostSomething().ifPresent(problems::add);
    }
    // Work that has no worker would wait for ever.
    if (workers.isEmpty() && (!running.isEmpty() || !open.isEmpty())) {
      problems.add(noWorker(config));
    }
    LedgerCheck.workerOnAnotherLedger(workers, ledger)
        .map(TemporalChecks::otherLedger)
        .ifPresent(problems::add);
    return new Findings(problems, running, Set.copyOf(abandoned));
  }

  private String operatorId() {
    return Visibility.operatorId(config.taskQueue());
  }

  /**
   * A run whose source or ledger is down has nothing in the ledger to be found by. A listing lags,
   * and a batch that has just been decided still says that it waits. So the ledger decides for
   * every run that it knows, unless the run says that it cannot reach the ledger.
   */
  private List<Problem> troubledRuns(List<OpenBatch> open, boolean anyWorker) {
    Set<String> listed = new TreeSet<>(runs.needingAttention());
    listed.remove(operatorId());
    for (OpenBatch batch : open) {
      if (batch.parked().isPresent()) {
        listed.remove(batch.workflowId());
        listed.remove(batch.listWorkflowId());
      }
    }
    OpenBatches batches = new OpenBatches(ledger);
    Map<Boolean, List<String>> byKnown =
        listed.stream().collect(Collectors.partitioningBy(id -> batches.batchesOf(id).isPresent()));
    List<Problem> problems = new ArrayList<>();
    int questions = anyWorker ? MOST_ASKED : 0;
    for (boolean known : List.of(false, true)) {
      for (String id : requireNonNull(byKnown.get(known))) {
        Status status = questions > 0 ? runs.status(id).orElse(null) : null;
        questions = status == null ? 0 : questions - 1;
        if (status != null) {
          outageOf(id, status).ifPresent(problems::add);
        } else if (!known) {
          problems.add(unexplained(id));
        }
      }
    }
    return problems;
  }

  /** Empty unless the run says that its source or its ledger is down. */
  static Optional<Problem> outageOf(String id, Status status) {
    Cause cause = status.cause();
    return status.state() == CollectionState.NEEDS_ATTENTION
            && (cause == Cause.SOURCE || cause == Cause.LEDGER)
        ? Optional.of(outage(id, cause, status.detail()))
        : Optional.empty();
  }

  private static Problem outage(String id, Cause cause, String detail) {
    String text = "Needs attention: " + id + ", cause " + cause.word() + ". " + detail;
    return Problem.of(ProblemKind.of(cause), id, text, ServiceChecks.CHECK).inWorkflow(id);
  }

  /** For a run that was not asked, or that no worker answered for. */
  private static Problem unexplained(String id) {
    String text = "Needs attention: " + id + ". Its page in the Web UI says why.";
    Remedy ask = new Remedy("To ask the run itself", Action.shell("status", id));
    return Problem.of(ProblemKind.WORKFLOW, id, text, ask).inWorkflow(id);
  }

  private Optional<Problem> lostSomething() {
    List<String> lost = new ArrayList<>();
    for (String name : SearchAttributeSetup.missing(runs.server())) {
      lost.add("the search attribute " + name);
    }
    for (WorkerSchedule schedule : Schedules.of(config)) {
      if (schedule.isMissing(runs.server())) {
        lost.add("the schedule " + schedule.id());
      }
    }
    String text =
        "Temporal lacks "
            + String.join(" and ", lost)
            + ", so runs hang or do not start. A worker restores that within a minute if Temporal lets it, and its log says why if not.";
    return lost.isEmpty()
        ? Optional.empty()
        : Optional.of(Problem.of(ProblemKind.TEMPORAL, "lost", text, ServiceChecks.CHECK));
  }

  static Problem noWorker(Config config) {
    return Problem.of(
        ProblemKind.NO_WORKER,
        "",
        "No worker polls the task queue "
            + config.taskQueue()
            + ". Nothing is sent until one does.",
        new Remedy("Start one", Action.shell("worker")));
  }

  private static Problem otherLedger(String why) {
    return Problem.of(
        ProblemKind.OTHER_LEDGER,
        "",
        "This is not the whole picture: "
            + why
            + ". Give every worker and command the same ledger.url.");
  }
}
