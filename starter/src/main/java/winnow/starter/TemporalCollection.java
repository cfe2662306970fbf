package winnow.starter;

import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowFailedException;
import io.temporal.client.WorkflowStub;
import io.temporal.failure.CanceledFailure;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Resolution;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.Visibility;

/** A collection, reached through Temporal. */
final class TemporalCollection implements CollectionHandle {
  private final WorkflowStub workflow;
  private final String workflowId;
  private final @Nullable String listId;
  private volatile boolean cancelled;

  TemporalCollection(WorkflowClient client, String workflowId, @Nullable String listId) {
    this.workflow = client.newUntypedWorkflowStub(workflowId);
    this.workflowId = workflowId;
    this.listId = listId;
  }

  @Override
  public String workflowId() {
    return workflowId;
  }

  @Override
  public Optional<String> listId() {
    return Optional.ofNullable(listId);
  }

  @Override
  public Status status() {
    return workflow.query("status", Status.class);
  }

  @Override
  public Totals result() {
    try {
      return workflow.getResult(Totals.class);
    } catch (WorkflowFailedException end) {
      return totalsOfCancelled(end);
    }
  }

  /** Temporal keeps no result for a cancelled run, so the run leaves its totals in its memo. */
  private Totals totalsOfCancelled(WorkflowFailedException end) {
    cancelled = end.getCause() instanceof CanceledFailure;
    if (cancelled
        && workflow.describe().getMemo(Visibility.TOTALS, Totals.class) instanceof Totals totals) {
      return totals;
    }
    throw end;
  }

  @Override
  public CompletableFuture<Totals> resultAsync() {
    return workflow
        .getResultAsync(Totals.class)
        .exceptionallyAsync(
            failure -> {
              Throwable cause =
                  failure instanceof CompletionException ? failure.getCause() : failure;
              if (cause instanceof WorkflowFailedException end) {
                return totalsOfCancelled(end);
              }
              throw new CompletionException(cause);
            });
  }

  @Override
  public boolean endedCancelled() {
    return cancelled;
  }

  @Override
  public String resolve(Resolution resolution) {
    return workflow.update("resolve", String.class, resolution);
  }

  @Override
  public void cancel() {
    workflow.cancel();
  }
}
