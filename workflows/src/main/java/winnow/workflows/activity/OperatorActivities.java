package winnow.workflows.activity;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.activity.ActivityInterface;
import org.jspecify.annotations.Nullable;

/** What the operator workflow asks of its worker. */
@ActivityInterface(namePrefix = "Operator")
public interface OperatorActivities {
  OperatorPage page();

  /**
   * Does what an update asks, at most once for each update, and gives the answer. Throws a
   * non-retryable failure whose message is for the person if it cannot be done.
   *
   * @param lastRead the workflow's last read of the ledger before the update came, if it had one
   */
  JsonNode perform(
      String update,
      String updateId,
      @Nullable JsonNode input,
      OperatorPage.@Nullable Read lastRead);
}
