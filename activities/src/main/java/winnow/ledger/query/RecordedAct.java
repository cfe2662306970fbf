package winnow.ledger.query;

import java.sql.SQLException;
import java.time.Instant;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Row;

/**
 * An act of a person, as the ledger has it.
 *
 * @param userKey whose hold it set or ended, until a purge
 * @param date the collection date of its batch, or else the day of the act
 */
public record RecordedAct(
    long id,
    Instant at,
    String by,
    String action,
    @Nullable String note,
    @Nullable String workflowId,
    @Nullable String attempt,
    @Nullable String userKey,
    LocalDate date) {

  /** How the action begins where a person only read something. */
  public static final String LOOK_UP = "look up ";

  /** From a row of {@code act}. */
  public static RecordedAct of(Row row) throws SQLException {
    return new RecordedAct(
        row.number("id"),
        row.time("acted_at"),
        row.text("acted_by"),
        row.text("action"),
        row.textOrNull("note"),
        row.textOrNull("workflow_id"),
        row.textOrNull("attempt_id"),
        row.textOrNull("user_key"),
        row.date("collection_date"));
  }
}
