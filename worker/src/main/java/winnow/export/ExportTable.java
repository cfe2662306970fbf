package winnow.export;

import static java.util.stream.Collectors.joining;
import static winnow.export.Column.Kind.BIGINT;
import static winnow.export.Column.Kind.BOOLEAN;
import static winnow.export.Column.Kind.DATE;
import static winnow.export.Column.Kind.DECIMAL;
import static winnow.export.Column.Kind.INT;
import static winnow.export.Column.Kind.STRING;
import static winnow.export.Column.Kind.TIMESTAMP;

import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.query.ReportSnapshot;
import winnow.ledger.store.EntryOutcome;
import winnow.report.Amount;

/**
 * The one definition of each table. Readers rely on it: add a column at the end, and never rename,
 * retype or remove one. A description goes into DDL, so it has no quote and no semicolon.
 *
 * @param rows streams them from an extract
 */
record ExportTable<T>(
    String name,
    String description,
    BiConsumer<ReportSnapshot, Consumer<T>> rows,
    List<Column<T>> columns) {
  /** An entry with its amount, which is read once for three columns. */
  record Priced(EntryOutcome entry, Optional<Amount> amount) {}

  static final ExportTable<Priced> OUTCOMES =
      new ExportTable<>(
          "outcomes",
          "One row for each entry of each list",
          (extract, action) ->
              extract.forEachEntry(
                  entry -> action.accept(new Priced(entry, Amount.of(entry.entry())))),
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
              entry(
                  "reference",
                  STRING,
                  row -> row.reference().asText(null),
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
              amount(
                  "amount",
                  DECIMAL,
                  Amount::value,
                  "The amount field, exactly. Null if there is none, or it is not a number that fits"),
              amount(
                  "amount_text",
                  STRING,
                  Amount::text,
                  "The amount field as it came, readable or not"),
              amount(
                  "currency",
                  STRING,
                  Amount::currency,
                  "The currency field of an entry with an amount, in upper case"),
              entry(
                  "list_id",
                  STRING,
                  EntryOutcome::runId,
                  "The original run ID of the run that received the list"),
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
                  "The last attempt that held it. Null if none did")));

  static final ExportTable<RecordedAct> DECISIONS =
      new ExportTable<>(
          "decisions",
          "One row for each act of a person",
          ReportSnapshot::forEachAct,
          List.of(
              new Column<>(
                  "id",
                  BIGINT,
                  RecordedAct::id,
                  "The key of the row. A later act has a higher one"),
              new Column<>(
                  "collection_date",
                  DATE,
                  RecordedAct::date,
                  "That of the batch, or else the day of the act. The same as dt"),
              new Column<>("acted_at", TIMESTAMP, RecordedAct::at, "When, in UTC"),
              new Column<>("acted_by", STRING, RecordedAct::by, "Who, by the name that they gave"),
              new Column<>(
                  "action",
                  STRING,
                  RecordedAct::action,
                  "resolve and its decision, cancel, pause, resume, hold, release, purge or adopt-ledger"),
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
                  "The user who was held or released. Null once purged")));

  private static Column<Priced> entry(
      String name,
      Column.Kind kind,
      Function<EntryOutcome, @Nullable Object> value,
      String description) {
    return new Column<>(name, kind, row -> value.apply(row.entry()), description);
  }

  private static Column<Priced> amount(
      String name, Column.Kind kind, Function<Amount, @Nullable Object> value, String description) {
    return new Column<>(
        name,
        kind,
        row -> row.amount().isEmpty() ? null : value.apply(row.amount().get()),
        description);
  }

  /** For Hive and Athena alike. */
  String ddl() {
    return """
        CREATE EXTERNAL TABLE IF NOT EXISTS `%1$s` (
          %2$s
        )
        COMMENT '%3$s'
        PARTITIONED BY (`dt` STRING COMMENT 'The collection date, as YYYY-MM-DD')
        STORED AS PARQUET
        LOCATION 's3://YOUR-BUCKET/winnow/%1$s/';

        MSCK REPAIR TABLE `%1$s`;
        """
        .formatted(name, columns.stream().map(Column::ddl).collect(joining(",\n  ")), description);
  }
}
