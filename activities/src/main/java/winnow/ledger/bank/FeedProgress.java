package winnow.ledger.bank;

import java.sql.SQLException;
import java.time.LocalDate;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;

/** How far the {@code statements} feed has been read. */
public record FeedProgress(Ledger ledger) {
  /**
   * Banks book with an earlier date than the day on which they report, and a line read twice does
   * no harm.
   */
  private static final int OVERLAP_DAYS = 5;

  /**
   * What {@code {since}} stands for: some days before the last whole fetch, or before the first
   * list.
   */
  public LocalDate since() {
    String sql =
        "SELECT statements_fetched_on, created_at, (SELECT MIN(collection_date) FROM day) AS first_date FROM control";
    return ledger.read(tx -> tx.find(sql, this::readUpTo)).orElseThrow().minusDays(OVERLAP_DAYS);
  }

  private LocalDate readUpTo(Row control) throws SQLException {
    LocalDate fetched = control.dateOrNull("statements_fetched_on");
    LocalDate made = ledger.policy().calendar().dateOf(control.time("created_at"));
    LocalDate first = control.dateOrNull("first_date");
    return fetched != null ? fetched : first != null && first.isBefore(made) ? first : made;
  }

  /** Call it once the lines of a fetch that began on this day are in the ledger. */
  public void fetched(LocalDate day) {
    String sql =
        "UPDATE control SET statements_fetched_on = ? WHERE COALESCE(statements_fetched_on, '') < ?";
    ledger.change(tx -> tx.update(sql, day, day));
  }
}
