package winnow.starter;

import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import winnow.workflows.Resolution;
import winnow.workflows.Status;
import winnow.workflows.Totals;

/** One collection. It follows the workflow through each run that a refusal starts. */
public interface CollectionHandle {
  String workflowId();

  /** What the ledger knows the list by. Empty unless this very start made the collection. */
  Optional<String> listId();

  /** Needs a running worker. */
  Status status();

  /**
   * Waits for the end, which may be days away. A run that was cancelled gives its totals too, since
   * it may have charged people first.
   *
   * @throws io.temporal.client.WorkflowFailedException if it failed, was terminated, or was
   *     cancelled with no list yet
   */
  Totals result();

  /** As {@link #result}, without waiting. */
  CompletableFuture<Totals> resultAsync();

  /** Whether the result that this handle has given is that of a cancelled run. */
  boolean endedCancelled();

  /**
   * Decides the attempt that {@link #status} shows, and says what that did.
   *
   * @throws io.temporal.client.WorkflowUpdateException if the decision is not taken. Its cause says
   *     why
   */
  String resolve(Resolution resolution);

  /** A call in flight finishes, a doubt stays, and what is unsent becomes {@code cancelled}. */
  void cancel();
}
