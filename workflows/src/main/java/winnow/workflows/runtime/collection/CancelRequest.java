package winnow.workflows.runtime.collection;

import io.temporal.workflow.Async;
import io.temporal.workflow.CancellationScope;
import io.temporal.workflow.CompletablePromise;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.runtime.OutageLoop;
import winnow.workflows.runtime.PollTimer;

/** Writes a request to cancel this run to the ledger. It stops claims only once it is written. */
final class CancelRequest {
  private final Promise<String> request = CancellationScope.current().getCancellationRequest();
  private final CompletablePromise<Boolean> written = Workflow.newPromise();
  private final OutageLoop outages;
  private final PollTimer timer;

  CancelRequest(OutageLoop outages, PollTimer timer) {
    this.outages = outages;
    this.timer = timer;
  }

  /** Runs {@code work} where no cancel interrupts it. */
  static <T> T uninterrupted(Supplier<T> work) {
    List<T> result = new ArrayList<>(1);
    Workflow.newDetachedCancellationScope(
            () -> {
              result.add(work.get());
            })
        .run();
    return result.get(0);
  }

  boolean isRequested() {
    return request.isCompleted();
  }

  boolean isUnwritten() {
    return isRequested() && !written.isCompleted();
  }

  void writeWhenRequested(BatchRef batches) {
    var unused =
        request.thenApply(why -> uninterrupted(() -> Async.function(() -> write(batches, why))));
  }

  void writeIfRequested(BatchRef batches) {
    if (isRequested()) {
      var unused = uninterrupted(() -> write(batches, request.get()));
    }
  }

  void onceWritten(Runnable action) {
    var unused =
        written.thenApply(
            done -> {
              action.run();
              return done;
            });
  }

  private boolean write(BatchRef batches, @Nullable String why) {
    outages.onLedger(
        "Record the cancel",
        ledger -> {
          ledger.cancel(batches, Objects.toString(why, ""));
          return batches;
        });
    boolean first = written.complete(true);
    timer.wake();
    return first;
  }
}
