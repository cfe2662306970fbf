package winnow.workflows.activity;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInfo;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.InputFields;
import winnow.workflows.format.Json;

/**
 * The input of {@link CollectionWorkflow}.
 *
 * @param userIds the entries of a hand-started run; in a continued run, who is left, only to be
 *     read
 * @param batch set by Winnow alone, for children and continued runs
 * @param storedList in place of the entries, the ID of a list that a command has written to the
 *     ledger
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
public record CollectionInput(
    @Nullable List<JsonNode> userIds,
    @Nullable LocalDate collectionDate,
    @Nullable BatchRef batch,
    @Nullable String by,
    @Nullable String storedList) {
  private static final int LONG_LIST_CHARS = 64 << 10;
  private static final String SHAPE =
      "{\"user_ids\": [1, 2, 3], \"collection_date\": \"2027-01-04\"}, where the date and \"by\" are optional.";

  /**
   * Fails the run if its input has the wrong shape, or if it was started in a way that cannot work.
   */
  public static CollectionInput ofThisRun(@Nullable JsonNode json) {
    WorkflowInfo run = Workflow.getInfo();
    InputFields fields =
        new InputFields(json, SHAPE, "user_ids", "collection_date", "batch", "by", "stored_list");
    if (underCron()) {
      throw fields.wrong(
          "CollectionWorkflow cannot run under --cron, since a refusal would end the series."
              + " Give --cron to DailyCollectionWorkflow, or start this one without it");
    }
    LocalDate date = fields.date("collection_date");
    if (fields.has("stored_list") && !fields.has("user_ids") && !fields.has("batch")) {
      return new CollectionInput(null, date, null, null, fields.text("stored_list"));
    }
    if (json == null || !json.has("batch")) {
      return new CollectionInput(fields.list("user_ids"), date, null, fields.by(), null);
    }
    // The first run of a chain stays the first when it is reset.
    if (run.getParentWorkflowId().isEmpty() && run.getContinuedExecutionRunId().isEmpty()) {
      throw fields.wrong(
          "\"batch\" is Winnow's own field, and a copy must not drive an old batch. Remove it");
    }
    return new CollectionInput(
        fields.has("user_ids") ? fields.list("user_ids") : null,
        date,
        Json.MAPPER.convertValue(json.get("batch"), BatchRef.class),
        null,
        null);
  }

  public static boolean underCron() {
    String cron = Workflow.getInfo().getCronSchedule();
    return cron != null && !cron.isEmpty();
  }

  public static CollectionInput of(AssignedBatches assigned, @Nullable List<JsonNode> left) {
    return new CollectionInput(left, assigned.collectionDate(), assigned.batch(), null, null);
  }

  public boolean hasLongList() {
    return batch == null && Json.write(this).length() > LONG_LIST_CHARS;
  }

  /** What a further run may carry: IDs only, where a hand-started run's entries may hold more. */
  public @Nullable List<JsonNode> left() {
    return batch == null ? null : userIds;
  }

  /** The batches of a child or a continued run. Null for a hand-started run. */
  public @Nullable AssignedBatches assigned() {
    return batch == null ? null : new AssignedBatches(requireNonNull(collectionDate), batch);
  }
}
