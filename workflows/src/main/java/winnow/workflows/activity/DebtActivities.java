package winnow.workflows.activity;

import io.temporal.activity.ActivityInterface;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.DebtWorkflow;

/**
 * What {@link DebtWorkflow} asks of the ledger. Each can run any number of times. One that cannot
 * reach the ledger throws an {@link Outage}'s failure.
 */
@ActivityInterface(namePrefix = "Debts")
public interface DebtActivities {
  DebtWorkflow.Result show(List<String> references);

  /** Withdraws once for each {@code request}, so that a reset does not undo a later undo. */
  DebtWorkflow.Result withdraw(
      String request, List<String> references, String by, @Nullable String note);
}
