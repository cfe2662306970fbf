package winnow.lake.export;

import static winnow.lake.table.ColumnType.BIGINT;
import static winnow.lake.table.ColumnType.BOOLEAN;
import static winnow.lake.table.ColumnType.DATE;
import static winnow.lake.table.ColumnType.DECIMAL;
import static winnow.lake.table.ColumnType.INT;
import static winnow.lake.table.ColumnType.STRING;
import static winnow.lake.table.ColumnType.TIMESTAMP;
import static winnow.lake.table.ColumnType.TIMESTAMP_INT64;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.Money;
import winnow.lake.table.Column;
import winnow.lake.table.ColumnType;
import winnow.lake.table.Table;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.store.EntryOutcome;

/** The definitions of the tables that come from a ledger. */
public final class LedgerTables {
  /** A list is dated at most 400 days ahead. */
  private static final String DATES = "2000-01-01,NOW+730DAYS";

  private static final String MARKET = "The task queue of the ledger that it came from";

  /** An entry with its fields, which are parsed once for all the columns that need them. */
  record Row(EntryOutcome entry, JsonNode fields) {
    static Row of(EntryOutcome outcome) {
      Entry entry = outcome.entry();
      return new Row(
          outcome, entry.fields() == null ? MissingNode.getInstance() : entry.asObject());
    }

    @Nullable String amountText() {
      JsonNode amount = fields.path("amount");
      return amount.isMissingNode()
          ? null
          : amount.isValueNode() ? amount.asText() : amount.toString();
    }
  }

  /** For their DDL and their listing. */
  public static List<Table<?>> definitions() {
    return List.of(outcomes(""), decisions(""));
  }

  static Table<Row> outcomes(String taskQueue) {
    return new Table<>(
        "outcomes",
        "outcomes",
        "One row for each entry of each list",
        DATES,
        List.of(
            entry(
                "collection_date",
                DATE,
                EntryOutcome::collectionDate,
                "The first business day on or after the due date. The same as dt"),
            entry(
                "due_date",
                DATE,
                EntryOutcome::dueDate,
                "The date that the list was given or fetched for"),
            entry(
                "user_id",
                STRING,
                row -> row.entry().userId().json().asText(null),
                "The ID as it came, as text. Null if the entry had none"),
            entry(
                "user_key",
                STRING,
                row -> row.entry().userKey(),
                "What IDs are compared by: user_id, with a UUID in lower case"),
            new Column<>(
                "reference",
                STRING,
                row -> row.fields().path("reference").asText(null),
                "The debt that the entry names, as it came"),
            entry(
                "outcome",
                STRING,
                row -> row.outcome().word(),
                "collected, rejected, invalid, skipped or cancelled. While it is open, pending or in_doubt"),
            entry(
                "reason",
                STRING,
                EntryOutcome::reason,
                "Why it was not collected. For a rejection, in the words of the provider"),
            entry(
                "charged_on",
                DATE,
                EntryOutcome::chargedOn,
                "The day that the charge counts on. Null unless it was collected"),
            entry(
                "amount",
                DECIMAL,
                row -> row.entry().money().map(Money::amount).orElse(null),
                "The exact amount, in major units. Null if there is none, or it is not a number that fits"),
            new Column<>(
                "amount_text",
                STRING,
                Row::amountText,
                "The amount field as it came, readable or not"),
            entry(
                "currency",
                STRING,
                row -> row.entry().amount().currency(),
                "The currency of the amount, in upper case"),
            entry(
                "list_id",
                STRING,
                EntryOutcome::runId,
                "What its list is known by, which is the original run ID of the run that received it"),
            entry(
                "list_workflow_id",
                STRING,
                EntryOutcome::listWorkflowId,
                "The workflow that received the list"),
            entry(
                "daily",
                BOOLEAN,
                EntryOutcome::daily,
                "Whether a daily run fetched the list from the source"),
            entry(
                "position",
                INT,
                row -> row.entry().position(),
                "Its place in the list, from 1. With list_id, the key of the row"),
            entry("batch", INT, EntryOutcome::batch, "Its batch in the list, from 1"),
            entry("workflow_id", STRING, EntryOutcome::workflowId, "The workflow of its batch"),
            entry(
                "attempt_id",
                STRING,
                EntryOutcome::attempt,
                "The last attempt that held it. Null if none did"),
            entry("task_queue", STRING, row -> taskQueue, MARKET),
            entry(
                "debit_id",
                STRING,
                row -> Objects.toString(row.debitId(), null),
                "Its debit ID in that attempt"),
            entry(
                "try_number",
                INT,
                EntryOutcome::tryNumber,
                "1 more than the earlier tries of its debt"),
            entry(
                "bank",
                STRING,
                row -> row.bank() == null ? null : row.bank().word(),
                "settled or returned. Null until the bank says either"),
            entry("return_code", STRING, EntryOutcome::returnCode, "Why the bank returned it"),
            entry(
                "settled_on", DATE, EntryOutcome::settledOn, "The booking date of its settlement"),
            entry(
                "returned_on", DATE, EntryOutcome::returnedOn, "The booking date of its return")));
  }

  static Table<RecordedAct> decisions(String taskQueue) {
    return new Table<>(
        "decisions",
        "decisions",
        "One row for each act of a person",
        DATES,
        List.of(
            new Column<>(
                "id",
                BIGINT,
                RecordedAct::id,
                "With task_queue, the key of the row. A later act has a higher one"),
            new Column<>(
                "collection_date",
                DATE,
                RecordedAct::date,
                "That of the batch, or else the day of the act. The same as dt"),
            new Column<>(
                "acted_at",
                TIMESTAMP_INT64,
                RecordedAct::at,
                "When, in UTC. Hive 3 cannot read this column, but it can read acted_at_utc"),
            new Column<>("acted_by", STRING, RecordedAct::by, "Who, by the name that they gave"),
            new Column<>(
                "action",
                STRING,
                RecordedAct::action,
                "The command or update, such as cancel or hold. For resolve, also its decision"),
            new Column<>("note", STRING, RecordedAct::note, "Why, in their own words"),
            new Column<>(
                "workflow_id",
                STRING,
                RecordedAct::workflowId,
                "The workflow that was decided or cancelled"),
            new Column<>(
                "attempt_id", STRING, RecordedAct::attempt, "The attempt that was decided"),
            new Column<>(
                "user_key",
                STRING,
                RecordedAct::userKey,
                "The user who was held or released. Null once purged"),
            new Column<>("task_queue", STRING, act -> taskQueue, MARKET),
            new Column<>(
                "acted_at_utc",
                TIMESTAMP,
                RecordedAct::at,
                "The same time as acted_at, stored in the form that Hive 3 reads")));
  }

  private static Column<Row> entry(
      String name,
      ColumnType type,
      Function<EntryOutcome, @Nullable Object> value,
      String description) {
    return new Column<>(name, type, row -> value.apply(row.entry()), description);
  }

  private LedgerTables() {}
}
