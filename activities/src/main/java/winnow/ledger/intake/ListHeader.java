package winnow.ledger.intake;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ListKind;
import winnow.workflows.activity.ListOrigin;

/**
 * What is known of a list before its entries.
 *
 * @param runId what the list is known by: the original run ID of the run that received it, or a
 *     random ID if a command stored it
 * @param scheduled whether a schedule started it, and not a person or a service
 * @param named whether it is a recollect of debts that a person named
 * @param recollectReview why a recollect must be held for review, if it must
 */
public record ListHeader(
    String runId,
    String workflowId,
    ListKind kind,
    LocalDate dueDate,
    LocalDate collectionDate,
    @Nullable String startedBy,
    boolean scheduled,
    boolean named,
    @Nullable String recollectReview) {
  private static final int MOST_DAYS_AHEAD = 400;

  public ListHeader(
      String runId,
      String workflowId,
      ListKind kind,
      LocalDate dueDate,
      LocalDate collectionDate,
      @Nullable String startedBy,
      boolean scheduled) {
    this(runId, workflowId, kind, dueDate, collectionDate, startedBy, scheduled, false, null);
  }

  public ListHeader ofRecollect(boolean byName, @Nullable String review) {
    return new ListHeader(
        runId, workflowId, kind, dueDate, collectionDate, startedBy, scheduled, byName, review);
  }

  static ListHeader of(ListOrigin origin, ListKind kind, BusinessCalendar calendar) {
    LocalDate due = origin.dueDate(calendar.zone());
    // Anybody can put a list of their own into a Schedule, so only a fetched list counts.
    boolean scheduled = origin.scheduled() && kind != ListKind.GIVEN;
    return new ListHeader(
        origin.runId(),
        origin.workflowId(),
        kind,
        due,
        calendar.collectionDate(due),
        scheduled ? "schedule" : origin.by(),
        scheduled);
  }

  /** For a list that a person's command stores. */
  public static ListHeader ofCommand(
      String workflowId,
      ListKind kind,
      LocalDate due,
      LocalDate collectionDate,
      @Nullable String by) {
    return new ListHeader(
        UUID.randomUUID().toString(), workflowId, kind, due, collectionDate, by, false);
  }

  /** From a row of {@code list}. */
  public static ListHeader of(Row row) throws SQLException {
    return new ListHeader(
        row.text("run_id"),
        row.text("workflow_id"),
        row.word("kind", ListKind.class),
        row.date("due_date"),
        row.date("collection_date"),
        row.textOrNull("started_by"),
        row.flag("scheduled"),
        row.flag("named"),
        row.textOrNull("recollect_review"));
  }

  public boolean daily() {
    return kind == ListKind.DAILY;
  }

  /** Throws {@link RefusedListException} if the ledger takes no list for these dates. */
  void requireAcceptedDate(Tx tx) {
    if (dueDate.isAfter(tx.calendar().dateOf(tx.now()).plusDays(MOST_DAYS_AHEAD))) {
      throw new RefusedListException(
          "the due date "
              + dueDate
              + " is over "
              + MOST_DAYS_AHEAD
              + " days ahead. Check its year");
    }
    // The ledger no longer knows who was charged for a purged date, so it could charge them again.
    tx.find(
            "SELECT purged_before FROM control WHERE purged_before > ?"
                + " OR purged_before > (SELECT MIN(collection_date) FROM stored_list WHERE due_date = ?)",
            row -> row.text("purged_before"),
            collectionDate,
            dueDate)
        .ifPresent(
            before -> {
              throw new RefusedListException(
                  "the list is due on " + dueDate + ", and the ledger was purged before " + before);
            });
  }
}
