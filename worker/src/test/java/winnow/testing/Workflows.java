package winnow.testing;

import static org.awaitility.Awaitility.await;

import io.temporal.api.sdk.v1.WorkflowMetadata;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import winnow.starter.Starter;
import winnow.workflows.CollectionState;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.format.Json;

/** Starts and watches workflows as any client would, in plain JSON. */
public record Workflows(WorkflowClient client, String taskQueue) {
  public static final Duration PATIENCE = Duration.ofMinutes(2);

  public WorkflowOptions.Builder options() {
    return WorkflowOptions.newBuilder()
        .setTaskQueue(taskQueue)
        .setWorkflowId("run-" + UUID.randomUUID());
  }

  /** {@code json} may use ' for ", and is null for no input. */
  public String start(String type, WorkflowOptions.Builder options, String json) {
    Object[] input =
        json == null ? new Object[0] : new Object[] {Json.read(json.replace('\'', '"'))};
    return client.newUntypedWorkflowStub(type, options.build()).start(input).getWorkflowId();
  }

  public String collect(Object... userIds) {
    return start("CollectionWorkflow", options(), Json.write(Map.of("user_ids", userIds)));
  }

  public String daily(String json) {
    return start("DailyCollectionWorkflow", options(), json);
  }

  public WorkflowStub stub(String id) {
    return client.newUntypedWorkflowStub(id);
  }

  public Totals result(String id) {
    return stub(id).getResult(Totals.class);
  }

  public Status status(String id) {
    return stub(id).query("status", Status.class);
  }

  /** The run's details, as the Web UI shows them. */
  public String page(String id) {
    return stub(id)
        .query("__temporal_workflow_metadata", WorkflowMetadata.class)
        .getCurrentDetails();
  }

  public Status awaitState(String id, CollectionState state) {
    return await()
        .atMost(PATIENCE)
        .ignoreExceptions()
        .until(() -> status(id), status -> status.state() == state);
  }

  public String resolve(String id, Decision decision, String attempt) {
    return Starter.on(client).find(id).resolve(Resolution.of(decision, attempt, "a test"));
  }
}
