package winnow.ledger.store;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.workflows.format.LowercaseEnum;

/**
 * A row of {@code retry}: a reference that failed for a reason that is retried. It has one row, for
 * its newest failure. Daily lists skip every reference that has a row.
 *
 * @param tries how often the reference was collected or rejected, whoever sent it
 * @param firstDate the collection date of its first try
 * @param dueAt when the next try may be sent
 * @param expiresAt from when no try may be sent
 */
public record RetryRow(
    String reference,
    EntryKey failed,
    State state,
    int tries,
    Instant firstTriedAt,
    LocalDate firstDate,
    Instant dueAt,
    Instant expiresAt) {

  /** Whether another try is to come. */
  public enum State implements LowercaseEnum {
    PLANNED,
    /** Not for this failure. A later one may be retried, if tries are left. */
    OVER,
    /** Never again. */
    ENDED
  }

  /** Why a planned retry will not be sent, though tries are left. Each is a shortfall. */
  public enum Loss {
    EXPIRED("retries.within ran out"),
    OTHER_AMOUNT("a list brought the reference with another amount or currency"),
    NOT_SENT("the retry was cancelled or is invalid"),
    ADOPTED("the ledger was adopted and may lack later tries");

    private final String why;

    Loss(String why) {
      this.why = why;
    }
  }

  public static Optional<RetryRow> find(Tx tx, String reference) {
    return where(tx, "reference = ?", reference).stream().findAny();
  }

  public static List<RetryRow> where(Tx tx, String condition, Object... args) {
    return tx.list(
        "SELECT * FROM retry r WHERE " + condition,
        row ->
            new RetryRow(
                row.text("reference"),
                row.entryKey(),
                row.word("state", State.class),
                row.integer("tries"),
                row.time("first_tried_at"),
                row.date("first_date"),
                row.time("due_at"),
                row.time("expires_at")),
        args);
  }

  /** Whether any retry is planned. Most ledgers have none, and then need no other query. */
  static boolean anyIsPlanned(Tx tx) {
    return tx.exists("SELECT 1 FROM retry WHERE state = 'planned'");
  }

  void save(Tx tx) {
    tx.update("DELETE FROM retry WHERE reference = ?", reference);
    tx.update(
        """
        INSERT INTO retry (reference, list_id, batch, position, state, tries, first_tried_at, first_date, due_at, retry_on, expires_at)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        reference,
        failed.listId(),
        failed.batch(),
        failed.position(),
        state,
        tries,
        firstTriedAt,
        firstDate,
        dueAt,
        tx.calendar().valueDate(tx.calendar().dateOf(dueAt), dueAt),
        expiresAt);
  }

  public void close(Tx tx, State next) {
    tx.update("UPDATE retry SET state = ? WHERE reference = ?", next, reference);
  }

  /** Ends its retries as a shortfall of the entry that failed. */
  public void lose(Tx tx, Loss loss) {
    tx.update(
        "UPDATE retry SET state = 'ended', lost_at = ?, lost_why = ? WHERE reference = ?",
        tx.now(),
        loss.why,
        reference);
  }

  /** Whether a later list, or one that has yet to send it, has this reference with other money. */
  public boolean cameWithOtherMoney(Tx tx) {
    return tx
            .list(
                "SELECT e.amount, e.currency, e.fields FROM entry e JOIN list l ON l.id = e.list_id + 0"
                    + " WHERE e.reference = ? AND l.stored_at IS NOT NULL AND l.kind <> 'import' AND e.outcome <> 'invalid'"
                    + " AND (e.list_id > ? OR e.outcome = 'pending' OR (e.list_id = ? AND e.batch = ? AND e.position = ?))",
                row -> Entry.moneyKey(row.amount(), row.textOrNull("fields")),
                reference,
                failed.listId(),
                failed.listId(),
                failed.batch(),
                failed.position())
            .stream()
            .distinct()
            .count()
        > 1;
  }
}
