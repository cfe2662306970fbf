package winnow.ledger.bank;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.entry.Lineage;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.Elements;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ListRow;
import winnow.ledger.store.RetryRow;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.ListOrigin;
import winnow.workflows.format.Json;

/** Makes the list of the retries that are due. Their claims check each of them again. */
public record DueRetries(Ledger ledger) {
  private static final int PLANS_AT_ONCE = 500;

  private static final String FOLLOWER =
      "SELECT 1 FROM entry f JOIN list l ON l.id = f.list_id + 0 WHERE l.stored_at IS NOT NULL"
          + " AND f.follows_list = r.list_id AND f.follows_batch = r.batch AND f.follows_position = r.position";

  /**
   * A retry that was skipped stays due, but is left out for as long as it would be skipped again.
   */
  private static final String DUE =
      """
      FROM retry r JOIN entry e ON e.list_id = r.list_id + 0 AND e.batch = r.batch + 0 AND e.position = r.position + 0
      WHERE r.state = 'planned' AND r.due_at <= ? AND r.expires_at > ? AND r.tries < ?
        AND NOT EXISTS (%s AND (f.outcome = 'pending' OR (f.outcome = 'skipped' AND l.kind = 'retry' AND (
          EXISTS (SELECT 1 FROM user_hold WHERE user_key = f.user_key)
          OR EXISTS (SELECT 1 FROM risky_skip s JOIN entry_now o
              ON o.list_id = s.for_list AND o.batch = s.for_batch AND o.position = s.for_position
            WHERE s.list_id = f.list_id AND s.batch = f.batch AND s.position = f.position
              AND (o.may_be_charged OR (o.outcome = 'collected' AND o.bank IS DISTINCT FROM 'returned')))))) LIMIT 1 OFFSET 0)
      """
          .formatted(FOLLOWER);

  /** Stores the list of this run, once. Empty if it has none, and no retry is due. */
  public Optional<AssignedBatches> store(ListStore lists, ListOrigin origin) {
    Optional<AssignedBatches> stored =
        ledger.read(tx -> ListRow.find(tx, origin.runId())).map(ListRow::allBatches);
    if (stored.isPresent()) {
      return stored;
    }
    expire();
    endThoseWithOtherMoney();
    String by = origin.scheduled() ? "schedule" : origin.by();
    return any()
        ? Optional.of(lists.store(header(origin.runId(), origin.workflowId(), by), this::elements))
        : Optional.empty();
  }

  /** Nobody chose its entries, so review treats it as scheduled, whoever started the run. */
  public ListHeader header(String runId, String workflowId, @Nullable String by) {
    BusinessCalendar calendar = ledger.policy().calendar();
    LocalDate today = calendar.dateOf(ledger.clock().instant());
    return new ListHeader(
        runId, workflowId, ListKind.RETRY, today, calendar.collectionDate(today), by, true);
  }

  public boolean any() {
    return ledger.read(tx -> tx.exists("SELECT 1 " + DUE, arguments(tx)));
  }

  /** Each retry has the fields and the due date of the entry that failed. */
  public Elements elements() {
    return action -> {
      var unused =
          ledger.snapshot(
              tx -> {
                tx.forEach(
                    "SELECT e.list_id, e.batch, e.position, e.fields, r.tries, r.first_date,"
                        + " COALESCE(e.due_date, (SELECT due_date FROM list WHERE id = e.list_id)) AS due_date "
                        + DUE,
                    row ->
                        Map.entry(
                            Json.read(row.text("fields")),
                            new Lineage(
                                row.entryKey(),
                                row.date("due_date"),
                                row.date("first_date"),
                                row.integer("tries") + 1)),
                    retry -> action.accept(retry.getKey(), retry.getValue()),
                    arguments(tx));
                return true;
              });
    };
  }

  private static Object[] arguments(Tx tx) {
    return new Object[] {tx.now(), tx.now(), tx.policy().retries().mostTries()};
  }

  /** Ends each retry that is still unsent at {@code retries.within}, as a shortfall. */
  public void expire() {
    while (!ledger.read(DueRetries::expired).isEmpty()) {
      ledger.changeThenSleep(
          tx -> expired(tx).forEach(plan -> plan.lose(tx, RetryRow.Loss.EXPIRED)));
    }
  }

  /** A list that has been claimed ends such retries itself. This is for one that still waits. */
  private void endThoseWithOtherMoney() {
    List<String> references =
        ledger.read(
            tx ->
                RetryRow.where(
                        tx,
                        "state = 'planned' AND due_at <= ? AND EXISTS (SELECT 1 FROM entry WHERE reference = r.reference AND outcome = 'pending' LIMIT 1 OFFSET 0)",
                        tx.now())
                    .stream()
                    .filter(plan -> plan.cameWithOtherMoney(tx))
                    .map(RetryRow::reference)
                    .toList());
    for (List<String> some : Lists.partition(references, PLANS_AT_ONCE)) {
      ledger.changeThenSleep(
          tx ->
              some.stream()
                  .flatMap(reference -> RetryRow.find(tx, reference).stream())
                  .filter(plan -> plan.state() == RetryRow.State.PLANNED)
                  .forEach(plan -> plan.lose(tx, RetryRow.Loss.OTHER_AMOUNT)));
    }
  }

  private static List<RetryRow> expired(Tx tx) {
    return RetryRow.where(
        tx,
        "state = 'planned' AND expires_at <= ?"
            + " AND NOT EXISTS (SELECT 1 FROM entry_now WHERE reference = r.reference AND may_be_charged LIMIT 1 OFFSET 0) LIMIT "
            + PLANS_AT_ONCE,
        tx.now());
  }

  /** How many retries are planned, and the day of the first. */
  public record Planned(long count, @Nullable LocalDate nextOn) {}

  public static Planned planned(Tx tx) {
    return tx.find(
            "SELECT COUNT(*) AS n, MIN(retry_on) AS next_on FROM retry WHERE state = 'planned'",
            row -> new Planned(row.number("n"), row.dateOrNull("next_on")))
        .orElseThrow();
  }
}
