package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.UpdateValidatorMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/**
 * Collects from a list of users. Inputs arrive as plain JSON, so that a wrong shape gets a clear
 * failure, where Temporal's own decoding would retry the task for ever.
 */
@WorkflowInterface
public interface CollectionWorkflow {
  /** Takes a {@link CollectionInput}. */
  @WorkflowMethod
  Totals collect(@Nullable JsonNode input);

  @QueryMethod(description = "The state, and what a decision must name.")
  Status status();

  /** Takes a {@link Resolution}, and says what it did. Fails if the ledger refuses it. */
  @UpdateMethod(
      description =
          "{\"decision\": \"collected|retry|recheck|cancel\", \"attempt\": \"...\", \"by\": \"...\"}")
  String resolve(@Nullable JsonNode resolution);

  @UpdateValidatorMethod(updateName = "resolve")
  void validate(@Nullable JsonNode resolution);

  /** Makes a waiting batch read the ledger now. {@code why} is for those who read the history. */
  @SignalMethod(description = "Read the ledger again now.")
  void wake(@Nullable JsonNode why);

  /**
   * Takes an {@link Approval}, and approves a list that is held for review. Fails if the ledger
   * refuses it.
   */
  @UpdateMethod(description = "Approve a held list: {\"by\": \"your name\"}")
  String approve(@Nullable JsonNode approval);

  @UpdateValidatorMethod(updateName = "approve")
  void validateApproval(@Nullable JsonNode approval);
}
