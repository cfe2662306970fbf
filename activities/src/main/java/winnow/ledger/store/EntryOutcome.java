package winnow.ledger.store;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Lists;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.DebitId;
import winnow.entry.Entry;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;
import winnow.workflows.format.Json;

/**
 * An entry with its outcome, as reports, exports and events show it.
 *
 * @param workflowId the workflow that sent it
 * @param runId what its list is known by
 * @param attempt the last attempt that held it, if any did
 * @param debitId its ID in that attempt
 * @param bank null unless it was collected and the bank has said what came of that
 * @param settledOn the bank's date for its settlement, which a later return leaves as it is
 * @param retryOn the day of the retry that is planned for its failure
 */
public record EntryOutcome(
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
    @Nullable String attempt,
    @Nullable DebitId debitId,
    int tryNumber,
    @Nullable BankState bank,
    @Nullable String returnCode,
    @Nullable LocalDate settledOn,
    @Nullable LocalDate returnedOn,
    @Nullable LocalDate retryOn) {
  private static final String BANK_DATE =
      " CASE WHEN bank IS NOT NULL THEN (SELECT COALESCE(MIN(booked_on), MIN(bank_date)) FROM bank_fact f"
          + " WHERE f.list_id = e.list_id AND f.batch = e.batch AND f.position = e.position AND f.state || '' = '%s' AND f.applied) END AS %1$s_on,";
  private static final String SELECT =
      "SELECT "
          + Entries.COLUMNS
          + ", outcome, reason, charged_on, attempt_id, due_date, debit_tag, slot, try_number, bank, return_code,"
          + BANK_DATE.formatted("settled")
          + BANK_DATE.formatted("returned")
          + " CASE WHEN outcome = 'rejected' OR bank = 'returned' THEN (SELECT retry_on FROM debt d WHERE d.reference = e.reference AND d.retry || '' = 'planned'"
          + " AND d.failed_list = e.list_id AND d.failed_batch = e.batch AND d.failed_position = e.position) END AS retry_on"
          + " FROM entry_now e WHERE ";

  /** Streams a batch's entries, in the list's order. */
  public static void forEachOf(Tx tx, BatchRow batch, Consumer<EntryOutcome> action) {
    tx.forEach(
        SELECT + "list_id = ? AND batch = ? ORDER BY position",
        row -> of(batch, row),
        action,
        batch.listId(),
        batch.number());
  }

  /** Likewise, for only the entries at these positions. */
  static void forEachAt(
      Tx tx, BatchRow batch, List<Integer> positions, Consumer<EntryOutcome> action) {
    for (List<Integer> some : Lists.partition(positions, 100)) {
      tx.forEach(
          SELECT
              + "list_id = :list AND batch = :batch AND position IN (:positions) ORDER BY position",
          row -> of(batch, row),
          action,
          Map.of("list", batch.listId(), "batch", batch.number(), "positions", some));
    }
  }

  public static Optional<EntryOutcome> find(Tx tx, BatchRow batch, int position) {
    return tx.find(
        SELECT + "list_id = ? AND batch = ? AND position = ?",
        row -> of(batch, row),
        batch.listId(),
        batch.number(),
        position);
  }

  private static EntryOutcome of(BatchRow batch, Row row) throws SQLException {
    return new EntryOutcome(
        row.entry(),
        row.word("outcome", Outcome.class),
        row.textOrNull("reason"),
        batch.workflowId(),
        batch.listWorkflowId(),
        batch.runId(),
        batch.daily(),
        batch.number(),
        row.date("due_date"),
        batch.collectionDate(),
        row.dateOrNull("charged_on"),
        row.textOrNull("attempt_id"),
        row.textOrNull("debit_tag") == null
            ? null
            : new DebitId(row.text("debit_tag"), row.integer("slot")),
        row.integer("try_number"),
        BankState.of(row, "bank"),
        row.textOrNull("return_code"),
        row.dateOrNull("settled_on"),
        row.dateOrNull("returned_on"),
        row.dateOrNull("retry_on"));
  }

  /** The reference as it came. A missing node if there is none. */
  public JsonNode reference() {
    return entry.fields() == null ? MissingNode.getInstance() : entry.asObject().path("reference");
  }

  /** As in a JSON report and in events. */
  public ObjectNode json() {
    ObjectNode json = Json.MAPPER.createObjectNode().set("user_id", entry.userId().json());
    json.put("outcome", outcome.word()).put("reason", reason).put("workflow_id", workflowId);
    entry
        .money()
        .ifPresent(
            money ->
                json.put("amount", money.amount().toPlainString())
                    .put("currency", money.currency()));
    json.put("debit_id", debitId == null ? null : debitId.toString())
        .put("bank", bank == null ? null : bank.word())
        .put("return_code", returnCode)
        .put("settled_on", Objects.toString(settledOn, null))
        .put("returned_on", Objects.toString(returnedOn, null))
        .put("try_number", tryNumber)
        .put("retry_on", retryOn == null ? null : retryOn.toString());
    JsonNode reference = reference();
    return reference.isMissingNode() ? json : json.set("reference", reference);
  }
}
