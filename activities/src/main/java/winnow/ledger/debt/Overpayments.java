package winnow.ledger.debt;

import java.time.LocalDate;
import java.util.List;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ListRow;

/**
 * The debts for which a customer may have paid too much. Each is a problem until it is
 * acknowledged.
 */
public final class Overpayments {
  private static final int MOST_NAMED = 10;

  /**
   * The overpaid debts whose newest charge is on one collection date.
   *
   * @param twice how many have two charges that stand
   * @param withdrawn how many were charged by a call that was open when they were withdrawn
   * @param references the first of them
   */
  public record OnDate(LocalDate date, long twice, long withdrawn, List<String> references) {}

  static void noteIfOverpaid(Tx tx, Debt debt) {
    Try charge = debt.charge();
    if (charge == null) {
      return;
    }
    List<Try> charges = debt.tries().stream().filter(Try::stands).toList();
    DebtRow.Withdrawal withdrawal = debt.row().withdrawal();
    if (charges.size() > 1
        || (withdrawal != null
            && charge.kind() != ListKind.IMPORT
            && charge.version() > withdrawal.version())) {
      // A contradicted batch is a problem of its own, which says the same.
      boolean reported =
          charges.stream()
              .anyMatch(one -> one.entry() != null && one.entry().batch().contradicted());
      tx.update(
          "INSERT INTO overpayment VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
          charge.key().listId(),
          charge.key().batch(),
          charge.key().position(),
          debt.reference(),
          charges.size() > 1,
          reported);
    }
  }

  /** Newest first. */
  public static List<OnDate> unseen(Tx tx) {
    return tx.list(
        "SELECT l.collection_date, COUNT(*) AS n, SUM(CASE WHEN o.twice THEN 1 ELSE 0 END) AS twice"
            + " FROM overpayment o JOIN list l ON l.id = o.list_id + 0 WHERE NOT o.seen GROUP BY 1 ORDER BY 1 DESC",
        row ->
            new OnDate(
                row.date("collection_date"),
                row.number("twice"),
                row.number("n") - row.number("twice"),
                tx.list(
                    "SELECT reference FROM overpayment WHERE NOT seen AND reference IS NOT NULL AND "
                        + ListRow.OF_DATE
                        + " ORDER BY 1 LIMIT "
                        + MOST_NAMED,
                    named -> named.text("reference"),
                    row.date("collection_date"))));
  }

  public static void acknowledge(Tx tx, LocalDate date) {
    tx.update("UPDATE overpayment SET seen = TRUE WHERE NOT seen AND " + ListRow.OF_DATE, date);
  }

  private Overpayments() {}
}
