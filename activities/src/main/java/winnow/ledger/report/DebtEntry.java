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
    LocalDate dueDate, LocalDate collectionDate,
    @Nullable LocalDate chargedOn,
    @Nullable LocalDate retryOn,
    boolean imported) {
  /** The columns that {@link #of} reads, over {@link #TABLES}. */
  static final String COLUMNS =
      """
      n.*, l.kind, CASE WHEN l.approved_by IS NULL THEN l.review END AS held_for,
      (SELECT retry_on FROM retry r WHERE r.reference = e.reference AND r.state = 'planned') AS planned_on, %s AS returned
      """
          .formatted(BankFacts.WHOLLY_RETURNED);

  static final String TABLES =
      """
      entry e JOIN list l ON l.id = e.list_id
      JOIN entry_now n ON n.list_id = e.list_id AND n.batch = e.batch AND n.position = e.position
      """;

  static void forEach(Tx tx, String condition, Consumer<DebtEntry> action, Object... args) {
    tx.forEach(
        "SELECT " + COLUMNS + " FROM " + TABLES + " WHERE " + condition,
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
          case PENDING -> DebtState.ON_ITS_WAY;
          case IN_DOUBT -> isInFlight(tx, row) ? DebtState.ON_ITS_WAY : DebtState.IN_DOUBT;
        };
    return new DebtEntry(
        row.entryKey(),
        row.entry(),
        state,
        reason(state, row),
        row.text("workflow_id"),
        row.date("due_date"), row.date("collection_date"),
        row.dateOrNull("charged_on"),
        state.isOwed() ? row.dateOrNull("planned_on") : null,
        row.word("kind", ListKind.class) == ListKind.IMPORT);
  }

  private static boolean isInFlight(Tx tx, Row row) throws SQLException {
    return row.word("attempt_state", AttemptState.class) == AttemptState.CALLING
        && !AttemptRow.isPastDeadline(row.time("deadline"), tx.now());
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
