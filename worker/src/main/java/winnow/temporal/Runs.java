package winnow.temporal;

import com.google.protobuf.ByteString;
import com.google.protobuf.Timestamp;
import io.grpc.Status.Code;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.TaskQueueType;
import io.temporal.api.enums.v1.WorkflowExecutionStatus;
import io.temporal.api.query.v1.WorkflowQuery;
import io.temporal.api.taskqueue.v1.TaskQueue;
import io.temporal.api.workflow.v1.PendingActivityInfo;
import io.temporal.api.workflow.v1.WorkflowExecutionInfo;
import io.temporal.api.workflowservice.v1.DescribeTaskQueueRequest;
import io.temporal.api.workflowservice.v1.DescribeTaskQueueResponse;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.DescribeWorkflowExecutionResponse;
import io.temporal.api.workflowservice.v1.ListWorkflowExecutionsRequest;
import io.temporal.api.workflowservice.v1.ListWorkflowExecutionsResponse;
import io.temporal.api.workflowservice.v1.QueryWorkflowRequest;
import io.temporal.api.workflowservice.v1.QueryWorkflowResponse;
import io.temporal.api.workflowservice.v1.RequestCancelWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.SignalWorkflowExecutionRequest;
import io.temporal.api.workflowservice.v1.WorkflowServiceGrpc;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import winnow.workflows.Status;
import winnow.workflows.Visibility;
import winnow.workflows.activity.Call;
import winnow.workflows.format.Json;

/** What Temporal knows of the runs and workers on one task queue. */
public record Runs(Server server, String taskQueue) {
  /** A live worker polls about once a minute. Temporal lists a dead one for five. */
  private static final Duration POLLER_EXPIRY = Duration.ofSeconds(90);

  /** The most that Temporal gives. It limits listing by calls a second, so pages are large. */
  private static final int PAGE = 1000;

  private static final int CALLS_COMPARED = 200;
  private static final int RUNS_SEARCHED_FOR_CALLS = 4000;

  public record Poller(String identity, Instant seenAt) {}

  public enum RunState {
    RUNNING,
    CLOSED,
    UNKNOWN
  }

  public List<Poller> pollers(Instant now) {
    return Stream.of(TaskQueueType.TASK_QUEUE_TYPE_WORKFLOW, TaskQueueType.TASK_QUEUE_TYPE_ACTIVITY)
        .flatMap(type -> describeQueue(type).getPollersList().stream())
        .map(poller -> new Poller(poller.getIdentity(), instant(poller.getLastAccessTime())))
        .filter(poller -> poller.seenAt().isAfter(now.minus(POLLER_EXPIRY)))
        .toList();
  }

  private DescribeTaskQueueResponse describeQueue(TaskQueueType type) {
    DescribeTaskQueueRequest request =
        DescribeTaskQueueRequest.newBuilder()
            .setNamespace(server.namespace())
            .setTaskQueue(TaskQueue.newBuilder().setName(taskQueue))
            .setTaskQueueType(type)
            .build();
    return server.ask(stub -> stub.describeTaskQueue(request));
  }

  private static Instant instant(Timestamp time) {
    return Instant.ofEpochSecond(time.getSeconds(), time.getNanos());
  }

  /** Asks about the workflow itself, since a listing can lag. */
  public RunState stateOf(String workflowId) {
    return describe(workflowId)
        .map(run -> isRunning(run.getWorkflowExecutionInfo()) ? RunState.RUNNING : RunState.CLOSED)
        .orElse(RunState.UNKNOWN);
  }

  private static boolean isRunning(WorkflowExecutionInfo run) {
    return run.getStatus() == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_RUNNING
        || run.getStatus() == WorkflowExecutionStatus.WORKFLOW_EXECUTION_STATUS_CONTINUED_AS_NEW;
  }

  public Set<String> running() {
    return ids("ExecutionStatus='Running'");
  }

  /** The runs whose fetch has been under way since before this moment. */
  public List<String> fetchingSince(Instant moment) {
    String filter =
        "ExecutionStatus='Running' AND WorkflowType IN ('DailyCollectionWorkflow', 'ReconciliationWorkflow', 'RetryCollectionWorkflow') AND StartTime<'%s'"
            .formatted(moment);
    return ids(filter).stream().filter(id -> isFetchingSince(id, moment)).toList();
  }

  private boolean isFetchingSince(String workflowId, Instant moment) {
    return describe(workflowId).stream()
        .flatMap(run -> run.getPendingActivitiesList().stream())
        .filter(activity -> activity.getActivityType().getName().matches("Fetch.*|ListDueRetries"))
        .filter(PendingActivityInfo::hasLastStartedTime)
        .anyMatch(activity -> instant(activity.getLastStartedTime()).isBefore(moment));
  }

  /** The workflow's newest run. Empty if Temporal does not know it. */
  public Optional<DescribeWorkflowExecutionResponse> describe(String workflowId) {
    return server.askUnless(
        Code.NOT_FOUND,
        stub ->
            stub.describeWorkflowExecution(
                DescribeWorkflowExecutionRequest.newBuilder()
                    .setNamespace(server.namespace())
                    .setExecution(WorkflowExecution.newBuilder().setWorkflowId(workflowId))
                    .build()));
  }

  public Set<String> needingAttention() {
    try {
      return ids("ExecutionStatus='Running' AND CollectionState='NeedsAttention'");
    } catch (TemporalException e) {
      if (Server.is(e, Code.INVALID_ARGUMENT)) {
        return Set.of(); // No worker has registered the attribute, so none has run.
      }
      throw e;
    }
  }

  private Set<String> ids(String filter) {
    return list(filter)
        .map(run -> run.getExecution().getWorkflowId())
        .collect(Collectors.toCollection(TreeSet::new));
  }

  /** The runs that were terminated from this moment on. A reset terminates a run too. */
  List<WorkflowExecution> terminatedSince(Instant since) {
    return list("ExecutionStatus='Terminated' AND CloseTime>='" + since + "'")
        .map(WorkflowExecutionInfo::getExecution)
        .toList();
  }

  /** The newest attempts that Temporal remembers, from closed runs and from open ones. */
  List<Call> newestCalls() {
    return Stream.of("ExecutionStatus!='Running'", "ExecutionStatus='Running'")
        .flatMap(
            status ->
                list("WorkflowType='CollectionWorkflow' AND " + status)
                    .limit(RUNS_SEARCHED_FOR_CALLS)
                    .filter(run -> run.getMemo().containsFields(Visibility.LAST_CALL))
                    .limit(CALLS_COMPARED))
        .map(
            run ->
                Json.CONVERTER.fromPayload(
                    run.getMemo().getFieldsOrThrow(Visibility.LAST_CALL), Call.class, Call.class))
        .toList();
  }

  /** Newest first. Pages are fetched as they are needed. */
  private Stream<WorkflowExecutionInfo> list(String filter) {
    Function<ByteString, ListWorkflowExecutionsResponse> page =
        token ->
            server.ask(
                stub ->
                    stub.listWorkflowExecutions(
                        ListWorkflowExecutionsRequest.newBuilder()
                            .setNamespace(server.namespace())
                            .setPageSize(PAGE)
                            .setNextPageToken(token)
                            .setQuery("TaskQueue='" + taskQueue + "' AND " + filter)
                            .build()));
    return pages(page, ListWorkflowExecutionsResponse::getNextPageToken)
        .flatMap(response -> response.getExecutionsList().stream());
  }

  /** The pages of one of Temporal's listings. Each is fetched when it is needed. */
  static <T> Stream<T> pages(Function<ByteString, T> page, Function<T, ByteString> nextToken) {
    return Stream.iterate(
        page.apply(ByteString.EMPTY),
        Objects::nonNull,
        last -> nextToken.apply(last).isEmpty() ? null : page.apply(nextToken.apply(last)));
  }

  /** Tells a batch to read the ledger now. If this fails, it still does within 5 minutes. */
  public boolean wake(String workflowId, String why) {
    return tell(
        stub ->
            stub.signalWorkflowExecution(
                SignalWorkflowExecutionRequest.newBuilder()
                    .setNamespace(server.namespace())
                    .setWorkflowExecution(WorkflowExecution.newBuilder().setWorkflowId(workflowId))
                    .setSignalName("wake")
                    .setInput(Json.CONVERTER.toPayloads(why).orElseThrow())
                    .setIdentity(server.identity())
                    .build()));
  }

  /** Returns whether a running workflow was told. */
  public boolean cancel(String workflowId, String why) {
    return stateOf(workflowId) == RunState.RUNNING
        && tell(
            stub ->
                stub.requestCancelWorkflowExecution(
                    RequestCancelWorkflowExecutionRequest.newBuilder()
                        .setNamespace(server.namespace())
                        .setWorkflowExecution(
                            WorkflowExecution.newBuilder().setWorkflowId(workflowId))
                        .setReason(why)
                        .setIdentity(server.identity())
                        .build()));
  }

  private boolean tell(Function<WorkflowServiceGrpc.WorkflowServiceBlockingStub, Object> call) {
    try {
      var unused = server.ask(call);
      return true;
    } catch (TemporalException e) {
      return false;
    }
  }

  /** The answer to the run's {@code status} query, if a worker gives it within seconds. */
  public Optional<Status> status(String workflowId) {
    try {
      QueryWorkflowResponse answer =
          server.ask(
              stub ->
                  stub.queryWorkflow(
                      QueryWorkflowRequest.newBuilder()
                          .setNamespace(server.namespace())
                          .setExecution(WorkflowExecution.newBuilder().setWorkflowId(workflowId))
                          .setQuery(WorkflowQuery.newBuilder().setQueryType("status"))
                          .build()));
      return Optional.of(
          Json.CONVERTER.fromPayload(
              answer.getQueryResult().getPayloads(0), Status.class, Status.class));
    } catch (TemporalException e) {
      return Optional.empty();
    }
  }
}
