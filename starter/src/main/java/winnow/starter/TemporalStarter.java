package winnow.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowExecutionDescription;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowTargetOptions;
import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;
import winnow.workflows.CollectionWorkflow;
import winnow.workflows.DailyCollectionWorkflow;
import winnow.workflows.DebtView;
import winnow.workflows.DebtWorkflow;
import winnow.workflows.RetryCollectionWorkflow;
import winnow.workflows.Visibility;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * The starter that talks to Temporal. Services get one from {@link Starter#on}. The methods that
 * only this class has are for Winnow's own commands.
 */
public record TemporalStarter(WorkflowClient client, String taskQueue, @Nullable String name)
    implements Starter {
  private static final Duration LONGEST_LOOK = Duration.ofMinutes(1);

  /** A starter whose lists are on record as started by this person or service. */
  @Override
  public Starter by(String name) {
    if (name.isBlank()) {
      throw new IllegalArgumentException("The name of who starts a list must not be blank.");
    }
    return new TemporalStarter(client, taskQueue, name);
  }

  @Override
  public CollectionHandle collect(String key, LocalDate date, List<?> entries) {
    byte[] json = Json.write(entries).getBytes(UTF_8);
    if (json.length > MOST_LIST_BYTES) {
      throw new IllegalArgumentException(
          "Nothing was started: the list takes "
              + json.length
              + " bytes, past Temporal's limit of 2 MiB."
              + " Start it as several lists, with a key each and the same date.");
    }
    List<JsonNode> elements = new ArrayList<>();
    Json.read(new String(json, UTF_8)).forEach(elements::add);
    // A set, so that a caller who repeats a start from an unordered query is not turned away.
    String digest =
        UUID.nameUUIDFromBytes(
                elements.stream()
                    .map(TemporalStarter::canonical)
                    .sorted()
                    .collect(joining(","))
                    .getBytes(UTF_8))
            .toString();
    return start(
        CollectionWorkflow.class,
        "collect-" + checked(key),
        Text.entries(entries.size()) + ", due " + date,
        new Request(digest, requireNonNull(date, "date").toString()),
        Map.of("user_ids", elements));
  }

  @Override
  public CollectionHandle daily(String key, LocalDate date) {
    return start(
        DailyCollectionWorkflow.class,
        "daily-" + checked(key),
        "The list due " + date,
        new Request("daily", date.toString()),
        Map.of());
  }

  /** Starts the list that a command has written to the ledger under {@code listId}. */
  public CollectionHandle stored(String workflowId, String listId, LocalDate date) {
    var unused =
        start(
            CollectionWorkflow.class,
            workflowId,
            "A stored list, due " + date,
            new Request(listId, date.toString()),
            Map.of("stored_list", listId));
    return new TemporalCollection(client, workflowId, listId);
  }

  /** Collects the retries that are due now, as the workflow {@code workflowId}. */
  public CollectionHandle retries(String workflowId) {
    WorkflowStub workflow =
        client.newUntypedWorkflowStub(
            RetryCollectionWorkflow.class.getSimpleName(),
            WorkflowOptions.newBuilder()
                .setTaskQueue(taskQueue)
                .setWorkflowId(workflowId)
                .setStaticSummary("The retries that are due")
                .build());
    return new TemporalCollection(
        client, workflowId, workflow.start(withName(Map.of())).getRunId());
  }

  @Override
  public CollectionHandle find(String workflowId) {
    return new TemporalCollection(client, workflowId, null);
  }

  @Override
  public List<DebtView> debts(List<String> references) {
    return aboutDebts(references, Map.of("action", "show"), LONGEST_LOOK);
  }

  @Override
  public List<DebtView> withdraw(List<String> references, String note) {
    // With no time limit, since a withdrawal must outlast an outage, and its caller too.
    return aboutDebts(references, Map.of("action", "withdraw", "note", note), null);
  }

  /** Starts every part before it waits for any, so that none depends on this process staying up. */
  private List<DebtView> aboutDebts(
      List<String> references, Map<String, Object> fields, @Nullable Duration timeLimit) {
    List<WorkflowStub> parts = new ArrayList<>();
    for (int from = 0; from < references.size(); from += DebtWorkflow.MOST_REFERENCES) {
      Map<String, Object> input = withName(fields);
      input.put(
          "references",
          references.subList(
              from, Math.min(references.size(), from + DebtWorkflow.MOST_REFERENCES)));
      WorkflowStub part =
          client.newUntypedWorkflowStub(
              DebtWorkflow.class.getSimpleName(),
              WorkflowOptions.newBuilder()
                  .setTaskQueue(taskQueue)
                  .setWorkflowId("debts-" + fields.get("action") + "-" + UUID.randomUUID())
                  .setWorkflowExecutionTimeout(timeLimit)
                  .build());
      part.start(input);
      parts.add(part);
    }
    return parts.stream()
        .flatMap(part -> part.getResult(DebtWorkflow.Result.class).debts().stream())
        .toList();
  }

  private Map<String, Object> withName(Map<String, Object> fields) {
    Map<String, Object> input = new LinkedHashMap<>(fields);
    if (name != null) {
      input.put("by", name);
    }
    return input;
  }

  /** What a key stands for. */
  private record Request(String digest, String date) {}

  private CollectionHandle start(
      Class<?> type,
      String workflowId,
      String summary,
      Request request,
      Map<String, Object> fields) {
    Map<String, Object> input = withName(fields);
    input.put("collection_date", request.date());
    WorkflowOptions options =
        WorkflowOptions.newBuilder()
            .setTaskQueue(taskQueue)
            .setWorkflowId(workflowId)
            .setWorkflowIdReusePolicy(
                WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE)
            .setStaticSummary(summary)
            .setMemo(
                Map.of(
                    Visibility.ENTRIES_DIGEST,
                    request.digest(),
                    Visibility.DUE_DATE,
                    request.date()))
            .build();
    try {
      String runId =
          client.newUntypedWorkflowStub(type.getSimpleName(), options).start(input).getRunId();
      return new TemporalCollection(client, workflowId, runId);
    } catch (WorkflowExecutionAlreadyStarted repeated) {
      Request first = requestOf(workflowId).orElse(request);
      if (!first.equals(request)) {
        throw new IllegalArgumentException(
            ("Nothing was started: this key belongs to the collection %s, which has %s and may have"
                    + " charged people. Do not start that collection again under a new key, which"
                    + " could charge them twice. Follow it with find(\"%1$s\").")
                .formatted(
                    workflowId,
                    first.digest().equals(request.digest())
                        ? "the due date " + first.date() + ", not " + request.date() + ","
                        : "other entries, due " + first.date() + ","),
            repeated);
      }
      return find(workflowId);
    }
  }

  /**
   * Each run hands the memos to the next. One of release 0.1.0 did not, and only the first has
   * them.
   */
  private Optional<Request> requestOf(String workflowId) {
    try {
      WorkflowExecutionDescription newest = client.newUntypedWorkflowStub(workflowId).describe();
      return requestOf(newest)
          .or(
              () ->
                  requestOf(
                      client
                          .newUntypedWorkflowStub(
                              WorkflowTargetOptions.newBuilder()
                                  .setWorkflowId(workflowId)
                                  .setRunId(newest.getFirstRunId())
                                  .build())
                          .describe()));
    } catch (WorkflowNotFoundException expired) {
      return Optional.empty();
    }
  }

  private static Optional<Request> requestOf(WorkflowExecutionDescription run) {
    if (!(run.getMemo(Visibility.ENTRIES_DIGEST, String.class) instanceof String digest)) {
      return Optional.empty();
    }
    if (run.getMemo(Visibility.DUE_DATE, String.class) instanceof String date) {
      return Optional.of(new Request(digest, date));
    }
    // A run that release 0.1.0 started has its date only at the end of its summary.
    return Optional.ofNullable(run.getStaticSummary())
        .filter(summary -> summary.contains("due "))
        .map(summary -> new Request(digest, summary.substring(summary.lastIndexOf(' ') + 1)));
  }

  /** The order of a map's fields can differ from one JVM to the next. */
  private static String canonical(JsonNode entry) {
    return entry.isObject()
        ? entry.properties().stream()
            .map(field -> field.getKey() + ":" + canonical(field.getValue()))
            .sorted()
            .collect(joining(",", "{", "}"))
        : entry.isArray()
            ? StreamSupport.stream(entry.spliterator(), false)
                .map(TemporalStarter::canonical)
                .collect(joining(",", "[", "]"))
            : entry.asText();
  }

  private static String checked(String key) {
    if (key.isBlank() || key.length() > 200 || !Text.isPlain(key)) {
      throw new IllegalArgumentException(
          "The key \"" + Text.line(key, 60) + "\" must be one line of 1 to 200 characters.");
    }
    return key;
  }
}
