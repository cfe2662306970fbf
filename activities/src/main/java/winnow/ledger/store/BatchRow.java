package winnow.ledger.store;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.workflows.activity.BatchRef;

/**
 * A row of {@code batch}, with what it needs of its list.
 *
 * @param heldFor the limits that its list tripped, unless that has been approved
 */
public record BatchRow(
    long listId,
    int number,
    String workflowId,
    String listWorkflowId,
    String runId,
    ListKind kind,
    LocalDate dueDate,
    LocalDate collectionDate,
    int round,
    int filteredRound,
    @Nullable String stoppedBy,
    @Nullable Instant notBefore,
    @Nullable Instant failingSince,
    int failures,
    int closedDays,
    @Nullable String contradicted,
    int open,
    boolean finished,
    @Nullable String attemptId,
    @Nullable String heldFor,
    boolean hasAmounts) {

  /** As the index {@code batch_open} has it. */
  public static final String OPEN = "(finished_at IS NULL OR contradicted IS NOT NULL)";

  public static Optional<BatchRow> find(Tx tx, BatchRef ref) {
    return where(tx, "run_id = ? AND number = ?", ref.list(), ref.first()).stream().findAny();
  }

  public static BatchRow of(Tx tx, AttemptRow attempt) {
    return get(tx, attempt.listId(), attempt.batch());
  }

  public static BatchRow get(Tx tx, long listId, int number) {
    return where(tx, "list_id = ? AND number = ?", listId, number).get(0);
  }

  public static List<BatchRow> where(Tx tx, String condition, Object... args) {
    return tx.list(
        "SELECT list_id, number, workflow_id, list_workflow_id, run_id, kind, due_date, collection_date, round,"
            + " filtered_round, stopped_by, not_before, failing_since, failures, closed_days, contradicted, open,"
            + " finished_at, attempt_id, held_for, amounts IS NOT NULL AS has_amounts FROM batch_now WHERE "
            + condition,
        row ->
            new BatchRow(
                row.number("list_id"),
                row.integer("number"),
                row.text("workflow_id"),
                row.text("list_workflow_id"),
                row.text("run_id"),
                row.word("kind", ListKind.class),
                row.date("due_date"),
                row.date("collection_date"),
                row.integer("round"),
                row.integer("filtered_round"),
                row.textOrNull("stopped_by"),
                row.timeOrNull("not_before"),
                row.timeOrNull("failing_since"),
                row.integer("failures"),
                row.integer("closed_days"),
                row.textOrNull("contradicted"),
                row.integer("open"),
                row.timeOrNull("finished_at") != null,
                row.textOrNull("attempt_id"),
                row.textOrNull("held_for"),
                row.flag("has_amounts")),
        args);
  }

  public boolean daily() {
    return kind == ListKind.DAILY;
  }

  public EntryKey entry(int position) {
    return new EntryKey(listId, number, position);
  }

  public BatchRow reread(Tx tx) {
    return get(tx, listId, number);
  }

  public Optional<AttemptRow> attempt(Tx tx) {
    return attemptId == null ? Optional.empty() : AttemptRow.find(tx, attemptId);
  }

  /** Whether its last call may have charged, or may yet. */
  public boolean mayBeCharging(Tx tx) {
    return attempt(tx).filter(AttemptRow::holdsUsers).isPresent();
  }

  public BatchState state(Tx tx) {
    return BatchState.of(this, attempt(tx).orElse(null), tx.now());
  }
}
