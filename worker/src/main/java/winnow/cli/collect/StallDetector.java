package winnow.cli.collect;

import java.time.Duration;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.cli.support.Terminal;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.OpenBatches.OpenBatch;
import winnow.starter.CollectionHandle;
import winnow.temporal.AbandonedBatches;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;
import winnow.workflows.CollectionState;
import winnow.workflows.Status;
import winnow.workflows.activity.Step;

/**
 * Finds out, and says, what holds up a run that makes no progress. It is asked about once a second.
 */
final class StallDetector {
  /**
   * The command keeps following a run that waits for no longer than this. An embedded run gives up
   * sooner.
   */
  private static final Duration LONGEST_WAIT = Duration.ofMinutes(10);

  private static final Duration LONGEST_EMBEDDED_WAIT = Duration.ofSeconds(10);

  /** How many times in a row to be told that the source is down, or that there is no worker. */
  private static final int OUTAGE_ASKS = 4;

  private static final int NO_WORKER_ASKS = 30;

  private final Terminal terminal;
  private final Ledger ledger;
  private final OpenBatches openBatches;
  private final @Nullable Runs server;
  private Set<String> lastSaid = Set.of();
  private int outageAsks;
  private int noWorkerAsks;

  /** {@code server} is null for an embedded run. */
  StallDetector(Terminal terminal, Ledger ledger, @Nullable Runs server) {
    this.terminal = terminal;
    this.ledger = ledger;
    this.openBatches = new OpenBatches(ledger);
    this.server = server;
  }

  boolean onlyWaitingIsLeft(CollectionHandle run) {
    Optional<String> noWorker = noWorker();
    noWorkerAsks = noWorker.isPresent() ? noWorkerAsks + 1 : 0;
    if (noWorkerAsks >= NO_WORKER_ASKS) {
      terminal.note("It cannot be followed from here: " + noWorker.orElseThrow() + ".");
    }
    return noWorker.isPresent() ? noWorkerAsks >= NO_WORKER_ASKS : isHeldUp(run);
  }

  private Optional<String> noWorker() {
    if (server == null) {
      return Optional.empty();
    }
    List<Runs.Poller> workers = server.pollers(terminal.clock().instant());
    return workers.isEmpty()
        ? Optional.of("no worker polls the task queue")
        : LedgerCheck.workerOnAnotherLedger(workers, ledger);
  }

  private boolean isHeldUp(CollectionHandle run) {
    if (run.listId().flatMap(openBatches::list).isEmpty()) {
      Optional<String> problem = problemOf(run);
      sayWhatIsNew(problem.map(Set::of).orElse(Set.of()));
      outageAsks = problem.isPresent() ? outageAsks + 1 : 0;
      return outageAsks >= OUTAGE_ASKS;
    }
    Set<String> reasons = new LinkedHashSet<>();
    List<OpenBatch> moving = new ArrayList<>();
    for (OpenBatch batch : openBatches.openOf(run.listId().orElseThrow())) {
      if (batch.obstacle() instanceof Step.Parked parked) {
        reasons.add("Needs attention (" + parked.cause().word() + "): " + parked.why());
      } else if (batch.obstacle() instanceof Step.Waiting waiting) {
        reasons.add(waiting.why());
      }
      if (movesSoon(batch.obstacle())) {
        moving.add(batch);
      }
    }
    sayWhatIsNew(reasons);
    return !reasons.isEmpty()
        && (moving.isEmpty()
            || (server != null
                && new AbandonedBatches(server, openBatches).among(moving, server.running()).size()
                    == moving.size()));
  }

  private void sayWhatIsNew(Set<String> reasons) {
    reasons.stream().filter(reason -> !lastSaid.contains(reason)).limit(3).forEach(terminal::note);
    lastSaid = reasons;
  }

  /** Before its list is stored, only the run itself knows. */
  private Optional<String> problemOf(CollectionHandle run) {
    return (server == null ? Optional.of(run.status()) : server.status(run.workflowId()))
        .filter(
            now ->
                now.state() == CollectionState.WAITING
                    || now.state() == CollectionState.NEEDS_ATTENTION)
        .map(Status::detail);
  }

  private boolean movesSoon(@Nullable Step obstacle) {
    return obstacle == null
        || (obstacle instanceof Step.Waiting waiting
            && waiting.atMost() != null
            && waiting.atMost().compareTo(server == null ? LONGEST_EMBEDDED_WAIT : LONGEST_WAIT)
                <= 0);
  }
}
