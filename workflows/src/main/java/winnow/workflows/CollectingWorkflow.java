package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.UpdateValidatorMethod;
import org.jspecify.annotations.Nullable;

/** What every workflow that collects a list can be asked and told while it runs. */
public interface CollectingWorkflow {
  @QueryMethod(description = "The state, why, and what a decision must name.")
  Status status();

  /**
   * Takes an {@link Approval}, and approves a list that is held for review. Fails if the ledger
   * does not take it.
   */
  @UpdateMethod(description = "Approve a held list: {\"by\": \"your name\"}")
  String approve(@Nullable JsonNode approval);

  @UpdateValidatorMethod(updateName = "approve")
  void validateApproval(@Nullable JsonNode approval);

  /** Makes a waiting run read the ledger now. {@code why} is for those who read the history. */
  @SignalMethod(description = "Read the ledger again now.")
  void wake(@Nullable JsonNode why);
}
