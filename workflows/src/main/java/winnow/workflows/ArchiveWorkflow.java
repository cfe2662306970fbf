package winnow.workflows;

import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import org.jspecify.annotations.Nullable;

/** One pass that brings the lake up to date with the ledger and with Kafka. */
@WorkflowInterface
public interface ArchiveWorkflow {
  /**
   * Takes no input.
   *
   * @param soFar null, unless a pass over many topics continues as new
   */
  @WorkflowMethod
  ArchiveResult archive(@Nullable ArchiveResult soFar);
}
