package winnow.starter;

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

/** One collection. It follows the workflow through each run that a refusal starts. */
public final class CollectionHandle {
  private final WorkflowStub workflow;
  private final String workflowId;
  private final @Nullable String listId;
  private volatile boolean cancelled;

  CollectionHandle(WorkflowStub workflow, String workflowId, @Nullable String listId) {
    this.workflow = workflow;
    this.workflowId = workflowId;
    this.listId = listId;
  }

  public String workflowId() {
    return workflowId;
  }

  /** What the ledger knows the list by. Empty unless this very start made the collection. */
  public Optional<String> listId() {
    return Optional.ofNullable(listId);
  }

  /** Needs a running worker. */
  public Status status() {
    return workflow.query("status", Status.class);
  }

  /**
   * Waits for the end, which may be days away. A run that was cancelled gives its totals too, since
   * it may have charged people first.
   *
   * @throws WorkflowFailedException if it failed, was terminated, or was cancelled with no list yet
   */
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

  /** As {@link #result}, without waiting. */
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

  /** Whether the result that this handle has given is that of a cancelled run. */
  public boolean endedCancelled() {
    return cancelled;
  }

  /**
   * Decides the attempt that {@link #status} shows, and says what that did.
   *
   * @throws WorkflowUpdateException if the decision is refused; its cause says why
   */
  public String resolve(Resolution resolution) {
    return workflow.update("resolve", String.class, resolution);
  }

  /** A call in flight finishes, a doubt stays, and what is unsent becomes {@code cancelled}. */
  public void cancel() {
    workflow.cancel();
  }
}
