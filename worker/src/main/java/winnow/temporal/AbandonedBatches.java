package winnow.temporal;

import static java.util.stream.Collectors.toSet;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import winnow.ledger.query.OpenBatches;

/** Finds open batches that no workflow will ever send: it was terminated, or it was embedded. */
public record AbandonedBatches(Runs runs, OpenBatches overview) {
  public List<OpenBatches.OpenBatch> among(List<OpenBatches.OpenBatch> open) {
    Set<String> listed = runs.running();
    Map<String, Runs.Life> asked = new HashMap<>();
    Function<String, Runs.Life> life =
        id -> listed.contains(id) ? Runs.Life.RUNNING : asked.computeIfAbsent(id, runs::life);
    List<OpenBatches.OpenBatch> gone =
        open.stream()
            .filter(batch -> batch.open() > 0 && !batch.submitted())
            .filter(
                batch -> {
                  Runs.Life own =
                      batch.replaced() ? Runs.Life.CLOSED : life.apply(batch.workflowId());
                  boolean yetToStart =
                      own == Runs.Life.UNKNOWN
                          && !batch.started()
                          && life.apply(batch.listWorkflowId()) == Runs.Life.RUNNING;
                  return own != Runs.Life.RUNNING && !yetToStart;
                })
            .toList();
    // A batch that finished while Temporal was being asked has a closed workflow too.
    return gone.isEmpty() ? gone : stillOpen(gone);
  }

  private List<OpenBatches.OpenBatch> stillOpen(List<OpenBatches.OpenBatch> batches) {
    Function<OpenBatches.OpenBatch, String> key = batch -> batch.runId() + batch.workflowId();
    Set<String> open = overview.open().stream().map(key).collect(toSet());
    return batches.stream().filter(batch -> open.contains(key.apply(batch))).toList();
  }
}
