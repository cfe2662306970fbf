package winnow.operations.health;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.OpenBatches;
import winnow.temporal.AbandonedBatches;
import winnow.temporal.Runs;
import winnow.temporal.Schedules;
import winnow.temporal.SearchAttributeSetup;
import winnow.temporal.Server;
import winnow.workflows.Cause;
import winnow.workflows.CollectionState;
import winnow.workflows.Status;
import winnow.workflows.Visibility;

/**
 * Everything that the checks need from Temporal, read in one go so that an outage is handled in one
 * place.
 *
 * @param running the open runs, without the operator workflow
 * @param abandoned the open batches that no workflow will send
 * @param troubled the runs that need attention for a reason that the ledger does not hold
 * @param slowFetches the daily runs whose fetch has taken longer than {@code give_up_after}
 * @param lost what Temporal should have and lacks, as in "the search attribute CollectionDate"
 */
record TemporalFacts(
    List<Runs.Poller> workers,
    Set<String> running,
    Set<OpenBatches.OpenBatch> abandoned,
    List<TroubledRun> troubled,
    List<String> slowFetches,
    List<String> lost) {

  /** Each question costs a worker a replay, and an outage gives every run the same answer. */
  private static final int MOST_ASKED = 5;

  /** {@code status} is null if the run was not asked, or no worker answered for it. */
  record TroubledRun(String workflowId, @Nullable Status status) {}

  static TemporalFacts read(
      Config config, Ledger ledger, Runs runs, List<OpenBatches.OpenBatch> open) {
    String operator = Visibility.operatorId(config.taskQueue());
    List<Runs.Poller> workers = runs.pollers(config.clock().instant());
    Set<String> running = Sets.difference(runs.running(), Set.of(operator));
    boolean anyRunning = !running.isEmpty();
    Set<String> listed = new TreeSet<>(runs.needingAttention());
    listed.remove(operator);
    for (OpenBatches.OpenBatch batch : open) {
      if (batch.parked().isPresent()) {
        listed.remove(batch.workflowId());
        listed.remove(batch.listWorkflowId());
      }
    }
    return new TemporalFacts(
        workers,
        running,
        Set.copyOf(new AbandonedBatches(runs, new OpenBatches(ledger)).among(open, running)),
        troubled(listed, runs, new OpenBatches(ledger), !workers.isEmpty()),
        anyRunning
            ? runs.fetchingSince(config.clock().instant().minus(config.policy().giveUpAfter()))
            : List.of(),
        workers.isEmpty() && !anyRunning ? List.of() : lost(config, runs.server()));
  }

  /**
   * A listing lags, and a batch that has just been decided still says that it waits. So the ledger
   * decides for every run that it knows, unless the run says that it cannot reach the ledger.
   */
  private static List<TroubledRun> troubled(
      Set<String> listed, Runs runs, OpenBatches batches, boolean anyWorker) {
    Map<Boolean, List<String>> byKnown =
        listed.stream().collect(Collectors.partitioningBy(id -> batches.batchesOf(id).isPresent()));
    List<TroubledRun> troubled = new ArrayList<>();
    int questions = anyWorker ? MOST_ASKED : 0;
    for (boolean known : List.of(false, true)) {
      for (String id : requireNonNull(byKnown.get(known))) {
        Status status = questions > 0 ? runs.status(id).orElse(null) : null;
        questions = status == null ? 0 : questions - 1;
        if (status == null ? !known : isOutage(status)) {
          troubled.add(new TroubledRun(id, status));
        }
      }
    }
    return troubled;
  }

  static boolean isOutage(Status status) {
    return status.state() == CollectionState.NEEDS_ATTENTION
        && (status.cause() == Cause.SOURCE || status.cause() == Cause.LEDGER);
  }

  private static List<String> lost(Config config, Server server) {
    return Stream.concat(
            SearchAttributeSetup.missing(server).stream()
                .map(name -> "the search attribute " + name),
            Schedules.of(config).stream()
                .filter(schedule -> schedule.isMissing(server))
                .map(schedule -> "the schedule " + schedule.id()))
        .toList();
  }
}
