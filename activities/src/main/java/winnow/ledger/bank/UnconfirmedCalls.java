package winnow.ledger.bank;

import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;

/** The calls that charged somebody, and of which the bank has said nothing for too long. */
public final class UnconfirmedCalls {
  /**
   * One collection date's.
   *
   * @param lastDue when the last of them became overdue
   */
  public record OfDate(LocalDate date, long calls, Instant lastDue) {}

  /**
   * Oldest first. Until a settlement has been read there are none, since the bank may report only
   * returns.
   */
  public static List<OfDate> find(Tx tx, Duration expectWithin) {
    Map<LocalDate, OfDate> dates = new TreeMap<>();
    tx.forEach(
        """
        SELECT l.collection_date, a.claimed_at, a.value_date
        FROM attempt a JOIN list l ON l.id = a.list_id + 0
        WHERE a.awaits_bank AND a.charged_on IS NOT NULL
          AND a.claimed_at >= (SELECT first_settled_call FROM control) AND a.claimed_at <= ?
          AND l.kind <> 'import' AND l.purged_at IS NULL
          AND EXISTS (SELECT 1 FROM entry e WHERE e.list_id = a.list_id AND e.batch = a.batch
            AND e.round = a.round AND e.outcome = 'collected' LIMIT 1 OFFSET 0)
        """,
        row ->
            new OfDate(
                row.date("collection_date"),
                1,
                moneyIsTaken(tx, row.time("claimed_at"), row.dateOrNull("value_date"))
                    .plus(expectWithin)),
        call -> {
          if (!call.lastDue().isAfter(tx.now())) {
            dates.merge(call.date(), call, UnconfirmedCalls::add);
          }
        },
        tx.now().minus(expectWithin));
    return List.copyOf(dates.values());
  }

  private static Instant moneyIsTaken(Tx tx, Instant madeAt, @Nullable LocalDate valueDate) {
    return tx.calendar().leadDays() == 0 || valueDate == null
        ? madeAt
        : Collections.max(
            List.of(madeAt, valueDate.atStartOfDay(tx.calendar().zone()).toInstant()));
  }

  private static OfDate add(OfDate some, OfDate more) {
    return new OfDate(
        some.date(),
        some.calls() + more.calls(),
        Collections.max(List.of(some.lastDue(), more.lastDue())));
  }

  /** Call it when facts have been stored for this batch. */
  static void heardOf(Tx tx, BatchRow batch) {
    String calls =
        " WHERE list_id = ? AND batch = ? AND EXISTS (SELECT 1 FROM bank_fact f"
            + " WHERE f.list_id = attempt.list_id AND f.batch = attempt.batch AND f.round = attempt.round";
    tx.update(
        "UPDATE attempt SET awaits_bank = FALSE" + calls + " LIMIT 1 OFFSET 0) AND awaits_bank",
        batch.listId(),
        batch.number());
    String firstSettled =
        "SELECT claimed_at FROM attempt"
            + calls
            + " AND f.state = 'settled' LIMIT 1 OFFSET 0) ORDER BY round";
    String note =
        "UPDATE control SET first_settled_call = ? WHERE first_settled_call IS NULL OR first_settled_call > ?";
    tx.find(firstSettled, row -> row.time("claimed_at"), batch.listId(), batch.number())
        .ifPresent(made -> tx.update(note, made, made));
  }

  private UnconfirmedCalls() {}
}
