package winnow.workflows.runtime.collection;

import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import java.util.List;
import winnow.workflows.LookupWorkflow;
import winnow.workflows.runtime.ActivityStubs;
import winnow.workflows.runtime.Priorities;

/** Makes each overdue look-up once. The ledger says when the next is due. */
public final class LookupWorkflowImpl implements LookupWorkflow {
  @Override
  public int lookUp() {
    List<Promise<Boolean>> lookUps =
        ActivityStubs.local("Which look-ups are overdue?").overdueLookups().stream()
            .map(
                attempt ->
                    Async.function(
                        ActivityStubs.queued("Look up attempt " + attempt, Priorities.LAST)::lookUp,
                        attempt))
            .toList();
    // One that failed stays overdue, so the next run makes it.
    return (int) lookUps.stream().filter(made -> made.getFailure() == null && made.get()).count();
  }
}
