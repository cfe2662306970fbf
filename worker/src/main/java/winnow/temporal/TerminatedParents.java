package winnow.temporal;

import static java.util.stream.Collectors.toSet;

import com.fasterxml.jackson.databind.JsonNode;
import com.google.protobuf.ByteString;
import io.grpc.Status.Code;
import io.temporal.api.common.v1.Payloads;
import io.temporal.api.common.v1.WorkflowExecution;
import io.temporal.api.enums.v1.HistoryEventFilterType;
import io.temporal.api.history.v1.HistoryEvent;
import io.temporal.api.history.v1.WorkflowExecutionTerminatedEventAttributes;
import io.temporal.api.workflowservice.v1.GetWorkflowExecutionHistoryRequest;
import io.temporal.api.workflowservice.v1.GetWorkflowExecutionHistoryResponse;
import java.time.Instant;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.format.Json;

/**
 * Finds the parents that a person has terminated. Temporal's own parent close policy would not do:
 * it also fires when a parent times out and, on older servers, when it is reset, and it misses the
 * batches whose children had not started.
 */
public final class TerminatedParents {
  /** The server ends a run under an identity such as "history-resetter" for a reset or a limit. */
  private static final String THE_SERVER = "history-";

  private final Runs runs;
  private final Server server;

  /** The run IDs whose histories were read, of those that the last listing gave. */
  private final Set<String> known = new HashSet<>();

  /** Who terminated a parent and why, and the batches that it had children for. */
  public record Termination(String workflowId, String by, String reason, BatchRef batches) {}

  public TerminatedParents(Runs runs) {
    this.runs = runs;
    this.server = runs.server();
  }

  /** Passes each termination on once, or again the next time if {@code action} throws. */
  public void forEachNew(
      Instant since, Predicate<String> isOpenParent, Consumer<Termination> action) {
    List<WorkflowExecution> terminated =
        runs.terminatedSince(since).stream()
            .filter(run -> isOpenParent.test(run.getWorkflowId()))
            .toList();
    known.retainAll(terminated.stream().map(WorkflowExecution::getRunId).collect(toSet()));
    for (WorkflowExecution run : terminated) {
      if (!known.contains(run.getRunId())) {
        read(run).ifPresent(action);
        known.add(run.getRunId());
      }
    }
  }

  private Optional<Termination> read(WorkflowExecution run) {
    WorkflowExecutionTerminatedEventAttributes end =
        events(run, HistoryEventFilterType.HISTORY_EVENT_FILTER_TYPE_CLOSE_EVENT)
            .findFirst()
            .orElse(HistoryEvent.getDefaultInstance())
            .getWorkflowExecutionTerminatedEventAttributes();
    if (end.getIdentity().startsWith(THE_SERVER)) {
      return Optional.empty();
    }
    return batchesOf(run)
        .map(all -> new Termination(run.getWorkflowId(), end.getIdentity(), end.getReason(), all));
  }

  /**
   * From its history, since a workflow ID may have been used for several lists. A nested parent has
   * its range in its input. Any other has the whole list that its first child belongs to.
   */
  private Optional<BatchRef> batchesOf(WorkflowExecution run) {
    return events(run, HistoryEventFilterType.HISTORY_EVENT_FILTER_TYPE_ALL_EVENT)
        .flatMap(event -> batchesIn(event).stream())
        .findFirst()
        .filter(batches -> batches.size() > 1);
  }

  private static Optional<BatchRef> batchesIn(HistoryEvent event) {
    return event.hasWorkflowExecutionStartedEventAttributes()
        ? batchIn(event.getWorkflowExecutionStartedEventAttributes().getInput())
        : batchIn(event.getStartChildWorkflowExecutionInitiatedEventAttributes().getInput())
            .map(child -> BatchRef.allOf(child.list()));
  }

  private static Optional<BatchRef> batchIn(Payloads input) {
    return input.getPayloadsList().stream()
        .findFirst()
        .map(payload -> Json.CONVERTER.fromPayload(payload, JsonNode.class, JsonNode.class))
        .map(json -> json.get("batch"))
        .map(batch -> Json.MAPPER.convertValue(batch, BatchRef.class));
  }

  /** Pages are fetched as they are needed. */
  private Stream<HistoryEvent> events(WorkflowExecution run, HistoryEventFilterType filter) {
    Function<ByteString, GetWorkflowExecutionHistoryResponse> page =
        token ->
            server
                .askUnless(
                    Code.NOT_FOUND, // A listing can still have a run that retention has removed.
                    stub ->
                        stub.getWorkflowExecutionHistory(
                            GetWorkflowExecutionHistoryRequest.newBuilder()
                                .setNamespace(server.namespace())
                                .setExecution(run)
                                .setHistoryEventFilterType(filter)
                                .setNextPageToken(token)
                                .build()))
                .orElse(GetWorkflowExecutionHistoryResponse.getDefaultInstance());
    return Runs.pages(page, GetWorkflowExecutionHistoryResponse::getNextPageToken)
        .flatMap(response -> response.getHistory().getEventsList().stream());
  }
}
