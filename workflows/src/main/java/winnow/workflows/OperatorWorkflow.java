package winnow.workflows;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.workflow.QueryMethod;
import io.temporal.workflow.SignalMethod;
import io.temporal.workflow.UpdateMethod;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/**
 * Lets an admin work from the Web UI alone. Workers keep one running for each task queue. Its page
 * shows the problems and the recent days, and each update does what the command of that name does.
 * Each update takes one JSON object with {@code by}, and is on record.
 */
@WorkflowInterface
public interface OperatorWorkflow {
  @WorkflowMethod
  void run();

  @QueryMethod(description = "Whether anything needs attention.")
  Status status();

  /** {@code why} is for those who read the history. */
  @SignalMethod(description = "Read the problems and the days again now.")
  void wake(@Nullable JsonNode why);

  @UpdateMethod(name = "user", description = "Look up a user by ID or reference.")
  JsonNode user(@Nullable JsonNode input);

  @UpdateMethod(name = "attempt", description = "See who was in a call, and its replies.")
  JsonNode attempt(@Nullable JsonNode input);

  @UpdateMethod(
      name = "left_out",
      description = "List the entries of a date that were not collected, or came back.")
  JsonNode leftOut(@Nullable JsonNode input);

  @UpdateMethod(name = "pause", description = "Pull the brake.")
  JsonNode pause(@Nullable JsonNode input);

  @UpdateMethod(name = "resume", description = "Lift the brake.")
  JsonNode resume(@Nullable JsonNode input);

  @UpdateMethod(name = "ack", description = "Record that you have seen a date's problems.")
  JsonNode ack(@Nullable JsonNode input);

  @UpdateMethod(
      name = "withdraw",
      description = "Say that debts are not to be collected, or undo that.")
  JsonNode withdraw(@Nullable JsonNode input);

  @UpdateMethod(name = "planned_retries", description = "List the debts that have a retry planned.")
  JsonNode plannedRetries(@Nullable JsonNode input);

  @UpdateMethod(
      name = "recollect",
      description = "Send again a date's skipped entries, or the debts that you name.")
  JsonNode recollect(@Nullable JsonNode input);

  @UpdateMethod(name = "hold", description = "Stop charging a user.")
  JsonNode hold(@Nullable JsonNode input);

  @UpdateMethod(name = "release", description = "End the hold on a user.")
  JsonNode release(@Nullable JsonNode input);

  @UpdateMethod(
      name = "resolve_all",
      description = "Recheck all parked batches, or send again those that charged nobody.")
  JsonNode resolveAll(@Nullable JsonNode input);

  @UpdateMethod(name = "resolve", description = "Decide an attempt whose workflow is gone.")
  JsonNode resolve(@Nullable JsonNode input);

  @UpdateMethod(
      name = "cancel",
      description = "Cancel the unsent entries of a workflow, even one that is gone.")
  JsonNode cancel(@Nullable JsonNode input);

  @UpdateMethod(
      name = "match",
      description = "Say that a bank line returned or settled a debit, or ignore it.")
  JsonNode match(@Nullable JsonNode input);
}
