package winnow.ledger.report;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.ListKind;
import winnow.workflows.Outcome;

/**
 * One entry, and what it says of its debt.
 *
 * @param reason the provider's reason, the bank's return code, or Winnow's own words
 * @param retryOn the day of the retry that is planned, if one is
 */
public record DebtEntry(
    EntryKey key,
    Entry entry,
    DebtState state,
    @Nullable String reason,
    String workflowId,
    LocalDate dueDate,
    LocalDate collectionDate,
    @Nullable LocalDate chargedOn,
    @Nullable LocalDate retryOn,
    boolean imported) {
  /** The columns that {@link #of} reads, over {@code entry e} and {@link #JOINS}. */
  static final String COLUMNS =
      """
      e.*, COALESCE(e.due_date, l.due_date) AS due_on, l.kind, b.workflow_id, t.state AS attempt_state, t.holds_users, t.deadline,
      CASE WHEN e.outcome = 'collected' THEN t.charged_on END AS charged_on, CASE WHEN l.approved_by IS NULL THEN l.review END AS held_for,
      (SELECT retry_on FROM retry r WHERE r.reference = e.reference AND r.state || '' = 'planned') AS planned_on, %s AS returned
      """
          .formatted(BankFacts.WHOLLY_RETURNED);

  /** Outer joins make PostgreSQL start from the entries. Through {@code entry_now} it may not. */
  static final String JOINS =
      """
      LEFT JOIN list l ON l.id = e.list_id AND l.stored_at IS NOT NULL AND l.purged_at IS NULL
      LEFT JOIN batch b ON b.list_id = e.list_id AND b.number = e.batch
      LEFT JOIN attempt t ON t.list_id = e.list_id AND t.batch = e.batch AND t.round = COALESCE(e.round, b.round)
      WHERE COALESCE(l.id, -1) = e.list_id
      """;

  static void forEach(Tx tx, String condition, Consumer<DebtEntry> action, Object... args) {
    tx.forEach(
        "SELECT " + COLUMNS + " FROM entry e " + JOINS + " AND " + condition,
        row -> of(tx, row),
        action,
        args);
  }

  static DebtEntry of(Tx tx, Row row) throws SQLException {
    DebtState state =
        switch (row.word("outcome", Outcome.class)) {
          case COLLECTED -> row.flag("returned") ? DebtState.RETURNED : DebtState.PAID;
          case REJECTED -> DebtState.REJECTED;
          case INVALID -> DebtState.INVALID;
          case SKIPPED -> DebtState.SKIPPED;
          case CANCELLED -> DebtState.CANCELLED;
          case PENDING, IN_DOUBT -> isInDoubt(tx, row) ? DebtState.IN_DOUBT : DebtState.ON_ITS_WAY;
        };
    return new DebtEntry(
        row.entryKey(),
        row.entry(),
        state,
        reason(state, row),
        row.text("workflow_id"),
        row.date("due_on"),
        row.date("collection_date"),
        row.dateOrNull("charged_on"),
        state.isOwed() ? row.dateOrNull("planned_on") : null,
        row.word("kind", ListKind.class) == ListKind.IMPORT);
  }

  private static boolean isInDoubt(Tx tx, Row row) throws SQLException {
    return row.flag("holds_users")
        && switch (row.word("attempt_state", AttemptState.class)) {
          case CALLING -> AttemptRow.isPastDeadline(row.time("deadline"), tx.now());
          case RESENDING, IN_DOUBT -> true;
          case SUBMITTED, REFUSED, SETTLED -> false;
        };
  }

  private static @Nullable String reason(DebtState state, Row row) throws SQLException {
    return switch (state) {
      case RETURNED -> row.textOrNull("return_code");
      case IN_DOUBT -> "no clear reply to the call of " + row.text("workflow_id");
      case ON_ITS_WAY -> waitsFor(row);
      case REJECTED, INVALID, SKIPPED, CANCELLED, PAID -> row.textOrNull("reason");
    };
  }

  private static String waitsFor(Row row) throws SQLException {
    if (row.flag("holds_users")) {
      return "sent, and waiting for the provider's answer";
    }
    if (AttemptState.REFUSED.word().equals(row.textOrNull("attempt_state"))) {
      return "its call was refused, and waits for a decision";
    }
    return row.textOrNull("held_for") != null
        ? "its list is held for review"
        : "waiting to be sent";
  }
}
