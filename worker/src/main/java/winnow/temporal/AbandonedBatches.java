package winnow.temporal;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import winnow.ledger.query.OpenBatches;
import winnow.ledger.query.OpenBatches.OpenBatch;

/** Finds open batches that no workflow will ever send: it was terminated, or it was embedded. */
public record AbandonedBatches(Runs runs, OpenBatches openBatches) {
  /** {@code listed} is from {@link Runs#running}, asked after {@code open} was read. */
  public List<OpenBatch> among(List<OpenBatch> open, Set<String> listed) {
    Map<String, Runs.RunState> asked = new HashMap<>();
    Function<String, Runs.RunState> runState =
        id ->
            listed.contains(id) ? Runs.RunState.RUNNING : asked.computeIfAbsent(id, runs::stateOf);
    // Once a list has a child that its running parent has yet to start, Temporal is not asked about
    // its later batches that have made no call. A terminated one among them is found afterwards.
    Set<String> startingLists = new HashSet<>();
    List<OpenBatch> gone = new ArrayList<>();
    for (OpenBatch batch : open) {
      if (batch.open() == 0
          || batch.submitted()
          || (!batch.started() && !batch.replaced() && startingLists.contains(batch.runId()))) {
        continue;
      }
      Runs.RunState own =
          batch.replaced() ? Runs.RunState.CLOSED : runState.apply(batch.workflowId());
      if (own == Runs.RunState.UNKNOWN
          && !batch.started()
          && runState.apply(batch.listWorkflowId()) == Runs.RunState.RUNNING) {
        startingLists.add(batch.runId());
      } else if (own != Runs.RunState.RUNNING) {
        gone.add(batch);
      }
    }
    // A batch that finished while Temporal was being asked has a closed workflow too.
    return gone.isEmpty() ? gone : stillOpen(gone);
  }

  private List<OpenBatch> stillOpen(List<OpenBatch> batches) {
    Function<OpenBatch, String> key = batch -> batch.runId() + batch.workflowId();
    Set<String> open = openBatches.open().stream().map(key).collect(toSet());
    return batches.stream().filter(batch -> open.contains(key.apply(batch))).toList();
  }
}
