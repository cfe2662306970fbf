package winnow.ledger.shortfall;

import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.RiskySkip;

/**
 * Reads shortfalls. Its cost grows with those that nobody has acknowledged, and not with the
 * ledger.
 */
public record Shortfalls(Ledger ledger) {
  /** The lists of one collection date. */
  static final String OF_DATE =
      "list_id IN (SELECT id FROM list WHERE collection_date = ? AND stored_at IS NOT NULL)";

  /** Every date that has one, newest first. */
  public List<Shortfall> all() {
    return ledger.snapshot(
        tx ->
            dates(tx).stream()
                .map(date -> on(tx, date))
                .filter(shortfall -> !shortfall.isEmpty())
                .toList());
  }

  public static Shortfall on(Tx tx, LocalDate date) {
    Map<RiskySkip.Kind, Long> skips = RiskySkips.countOwed(tx, date);
    return new Shortfall(
        date,
        tx.count(
            "SELECT SUM(invalid - invalid_seen) FROM batch WHERE invalid > invalid_seen AND "
                + OF_DATE,
            date),
        skips.getOrDefault(RiskySkip.Kind.OTHER_DEBT, 0L),
        skips.getOrDefault(RiskySkip.Kind.UNCONFIRMED, 0L),
        tx.list(
            "SELECT due_date, smallest_usual, (SELECT SUM(total) FROM batch WHERE list_id = list.id) AS entries FROM list"
                + " WHERE collection_date = ? AND smallest_usual IS NOT NULL ORDER BY id",
            row ->
                new Shortfall.SmallList(
                    row.date("due_date"), row.number("entries"), row.number("smallest_usual")),
            date),
        lostRetries(tx, date));
  }

  /** One that a person has since sent with a recollect, or imported, has been dealt with. */
  private static Map<String, Long> lostRetries(Tx tx, LocalDate date) {
    Map<String, Long> counts = new TreeMap<>();
    tx.forEach(
        "SELECT lost_why, COUNT(*) AS n FROM retry r WHERE lost_at IS NOT NULL AND "
            + OF_DATE
            + " AND NOT EXISTS (SELECT 1 FROM entry e JOIN list l ON l.id = e.list_id + 0 WHERE e.reference = r.reference"
            + " AND l.kind IN ('recollect', 'import') AND l.stored_at >= r.lost_at AND l.id > r.list_id AND e.outcome IN ('pending', 'collected', 'rejected'))"
            + " GROUP BY lost_why",
        row -> Map.entry(row.text("lost_why"), row.number("n")),
        count -> counts.put(count.getKey(), count.getValue()),
        date);
    return counts;
  }

  /**
   * Forgets the skips whose debts have since been dealt with, so that they are not checked again.
   */
  public void tidy() {
    ledger.read(Shortfalls::dates).forEach(date -> RiskySkips.forgetEnded(ledger, date));
  }

  private static List<LocalDate> dates(Tx tx) {
    return tx.list(
        """
        SELECT DISTINCT collection_date FROM list WHERE stored_at IS NOT NULL AND id IN (
          SELECT list_id FROM batch WHERE invalid > invalid_seen
          UNION SELECT list_id FROM risky_skip
          UNION SELECT list_id FROM retry WHERE lost_at IS NOT NULL
          UNION SELECT id FROM list WHERE smallest_usual IS NOT NULL)
        ORDER BY 1 DESC
        """,
        row -> row.date("collection_date"));
  }
}
