package winnow.ledger;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.sql.SQLException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.workflows.Json;
import winnow.workflows.Outcome;

/**
 * An entry with its outcome, as reports, exports and events show it.
 *
 * @param workflowId the workflow that sent it
 * @param runId what its list is known by
 * @param attempt the last attempt that held it, if any did
 */
public record Reported(
    Entry entry,
    Outcome outcome,
    @Nullable String reason,
    String workflowId,
    String listWorkflowId,
    String runId,
    boolean daily,
    int batch,
    LocalDate dueDate,
    LocalDate collectionDate,
    @Nullable LocalDate chargedOn,
    @Nullable String attempt) {

  /** From a row of {@code entry_now}. */
  static Reported of(Row row) throws SQLException {
    return new Reported(
        row.entry(),
        row.word("outcome", Outcome.class),
        row.textOrNull("reason"),
        row.text("workflow_id"),
        row.text("list_workflow_id"),
        row.text("run_id"),
        row.flag("daily"),
        row.integer("batch"),
        row.date("due_date"),
        row.date("collection_date"),
        row.dateOrNull("charged_on"),
        row.textOrNull("attempt_id"));
  }

  /** The reference as it came. A missing node if there is none. */
  public JsonNode reference() {
    return entry.fields() == null ? MissingNode.getInstance() : entry.asObject().path("reference");
  }

  /** As in a JSON report and in {@code batch.finished}. */
  public ObjectNode json() {
    ObjectNode json = Json.MAPPER.createObjectNode().set("user_id", entry.userId().json());
    json.put("outcome", outcome.word()).put("reason", reason).put("workflow_id", workflowId);
    JsonNode reference = reference();
    return reference.isMissingNode() ? json : json.set("reference", reference);
  }
}
