package winnow.operator;

import io.temporal.api.common.v1.Payload;
import io.temporal.api.common.v1.WorkflowType;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.api.workflowservice.v1.SignalWithStartWorkflowExecutionRequest;
import java.util.UUID;
import winnow.temporal.Runs;
import winnow.temporal.Server;
import winnow.workflows.OperatorWorkflow;
import winnow.workflows.Visibility;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.format.Json;

/**
 * Keeps the operator workflow running and its page up to date. Several workers may do so at once.
 */
public record OperatorKeeper(Server server, String taskQueue) {
  /** Costs one call while nothing has changed. */
  public void keepShowing(OperatorPage page) {
    Payload digest = Json.CONVERTER.toPayload(page.digest()).orElseThrow();
    boolean upToDate =
        new Runs(server, taskQueue)
            .describe(id())
            .map(DescribeWorkflowExecutionResponse::getWorkflowExecutionInfo)
            .filter(
                run -> run.getStatus() == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING)
            .filter(run -> digest.equals(run.getMemo().getFieldsMap().get(OperatorPage.DIGEST)))
            .isPresent();
    if (!upToDate) {
      startOrWake("the page is out of date");
    }
  }

  public void startOrWake(String why) {
    SignalWithStartWorkflowExecutionRequest request =
        SignalWithStartWorkflowExecutionRequest.newBuilder()
            .setNamespace(server.namespace())
            .setWorkflowId(id())
            .setWorkflowType(
                WorkflowType.newBuilder().setName(OperatorWorkflow.class.getSimpleName()))
            .setTaskQueue(TaskQueue.newBuilder().setName(taskQueue))
            .setRequestId(UUID.randomUUID().toString())
            .setIdentity(server.identity())
            .setSignalName("wake")
            .setSignalInput(Json.CONVERTER.toPayloads(why).orElseThrow())
            .build();
    var unused = server.ask(stub -> stub.signalWithStartWorkflowExecution(request));
  }

  private String id() {
    return Visibility.operatorId(taskQueue);
  }
}
