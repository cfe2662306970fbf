package winnow.ledger.sending;

import java.sql.SQLException;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.Entries;
import winnow.workflows.Outcome;

/**
 * An entry of another batch that may be the same debt as one that is being screened.
 *
 * @param copy whether a recollect or a retry made it
 * @param returned whether it was collected, and the bank has returned that
 */
record Rival(
    EntryKey key,
    Entry entry,
    Kind kind,
    String workflowId,
    LocalDate dueDate,
    LocalDate collectionDate,
    @Nullable LocalDate chargedOn,
    boolean copy,
    boolean returned) {
  /** What has become of it. A later constant outranks an earlier one. */
  enum Kind {
    /** It was in a call that charged nobody, and is still open. It only keeps its reference. */
    OPEN,
    IN_FLIGHT,
    REJECTED,
    SUBMITTED,
    IN_DOUBT,
    COLLECTED
  }

  static final String SELECT =
      "SELECT list_id, batch, "
          + Entries.COLUMNS
          + ", outcome, workflow_id, attempt_state, deadline, due_date, collection_date, charged_on, follows_list, CASE WHEN bank = 'returned' THEN (SELECT "
          + BankFacts.WHOLLY_RETURNED
          + " FROM entry e WHERE e.list_id = entry_now.list_id AND e.batch = entry_now.batch AND e.position = entry_now.position) END AS returned FROM entry_now";

  static Rival of(Tx tx, Row row) throws SQLException {
    Outcome outcome = row.word("outcome", Outcome.class);
    Kind kind =
        switch (outcome) {
          case COLLECTED -> Kind.COLLECTED;
          case REJECTED -> Kind.REJECTED;
          case PENDING ->
              AttemptState.SUBMITTED.word().equals(row.textOrNull("attempt_state"))
                  ? Kind.SUBMITTED
                  : Kind.OPEN;
          case IN_DOUBT ->
              row.word("attempt_state", AttemptState.class) == AttemptState.CALLING
                      && !AttemptRow.isPastDeadline(row.time("deadline"), tx.now())
                  ? Kind.IN_FLIGHT
                  : Kind.IN_DOUBT;
          case INVALID, SKIPPED, CANCELLED ->
              throw new IllegalStateException(
                  "An entry that is " + outcome.word() + " keeps nobody out.");
        };
    return new Rival(
        row.entryKey(),
        row.entry(),
        kind,
        row.text("workflow_id"),
        row.date("due_date"),
        row.date("collection_date"),
        row.dateOrNull("charged_on"),
        row.textOrNull("follows_list") != null,
        row.flag("returned"));
  }
}
