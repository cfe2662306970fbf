package winnow.starter;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.databind.JsonNode;
import io.temporal.api.enums.v1.WorkflowIdReusePolicy;
import io.temporal.client.WorkflowClient;
import io.temporal.client.WorkflowExecutionAlreadyStarted;
import io.temporal.client.WorkflowNotFoundException;
import io.temporal.client.WorkflowOptions;
import io.temporal.client.WorkflowStub;
import io.temporal.client.WorkflowTargetOptions;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.StreamSupport;
import winnow.workflows.CollectionWorkflow;
import winnow.workflows.DailyCollectionWorkflow;
import winnow.workflows.activity.CollectionInput;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * Starts collections from another service.
 *
 * <p>Each start takes a key of the caller's choosing. The same key again gives the same collection,
 * finished or not, for as long as Temporal retains it, so a start is safe to repeat. After that the
 * date keeps anybody from being charged twice: repeat it too, and do not compute it afresh.
 */
public final class Starter {
  /** Temporal takes 2 MiB, of which the rest of the input needs a little. */
  public static final int MOST_LIST_BYTES = (2 << 20) - 1024;

  private static final String DIGEST = "entries_digest";

  private final WorkflowClient client;
  private final String taskQueue;

  private Starter(WorkflowClient client, String taskQueue) {
    this.client = client;
    this.taskQueue = taskQueue;
  }

  /** For workers on the default task queue. */
  public static Starter on(WorkflowClient client) {
    return on(client, "collections");
  }

  public static Starter on(WorkflowClient client, String taskQueue) {
    return new Starter(client, taskQueue);
  }

  /**
   * Collects from these entries, as the workflow {@code collect-KEY}.
   *
   * @param entries user IDs (numbers, strings or UUIDs), or maps or records with a {@code user_id}
   * @throws IllegalArgumentException if the list is too long for Temporal, or if this key was used
   *     for other entries. Nothing is started then.
   */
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
                    .map(Starter::canonical)
                    .sorted()
                    .collect(joining(","))
                    .getBytes(UTF_8))
            .toString();
    return start(
        CollectionWorkflow.class,
        "collect-" + checked(key),
        Text.entries(entries.size()) + ", due " + date,
        digest,
        new CollectionInput(elements, requireNonNull(date, "date"), null));
  }

  /** Fetches and collects the list that is due on this date, as the workflow {@code daily-KEY}. */
  public CollectionHandle daily(String key, LocalDate date) {
    return start(
        DailyCollectionWorkflow.class,
        "daily-" + checked(key),
        "The list due " + date,
        "daily",
        Map.of("collection_date", date.toString()));
  }

  /** A collection that is already there, or one of its batches. */
  public CollectionHandle find(String workflowId) {
    return new CollectionHandle(client.newUntypedWorkflowStub(workflowId), workflowId, null);
  }

  private CollectionHandle start(
      Class<?> type, String workflowId, String summary, String digest, Object input) {
    WorkflowOptions options =
        WorkflowOptions.newBuilder()
            .setTaskQueue(taskQueue)
            .setWorkflowId(workflowId)
            .setWorkflowIdReusePolicy(
                WorkflowIdReusePolicy.WORKFLOW_ID_REUSE_POLICY_REJECT_DUPLICATE)
            .setStaticSummary(summary)
            .setMemo(Map.of(DIGEST, digest))
            .build();
    try {
      String runId =
          client.newUntypedWorkflowStub(type.getSimpleName(), options).start(input).getRunId();
      return new CollectionHandle(client.newUntypedWorkflowStub(workflowId), workflowId, runId);
    } catch (WorkflowExecutionAlreadyStarted repeated) {
      if (digestOf(workflowId).filter(first -> !first.equals(digest)).isPresent()) {
        throw new IllegalArgumentException(
            "Nothing was started: "
                + workflowId
                + " holds other entries. Use a new key for a new list.",
            repeated);
      }
      return find(workflowId);
    }
  }

  /** Only the first run of a chain has the memo, and it expires first. */
  private Optional<String> digestOf(String workflowId) {
    try {
      String first = client.newUntypedWorkflowStub(workflowId).describe().getFirstRunId();
      WorkflowStub run =
          client.newUntypedWorkflowStub(
              WorkflowTargetOptions.newBuilder().setWorkflowId(workflowId).setRunId(first).build());
      return Optional.ofNullable((String) run.describe().getMemo(DIGEST, String.class));
    } catch (WorkflowNotFoundException expired) {
      return Optional.empty();
    }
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
                .map(Starter::canonical)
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
