package winnow.ledger.bank;

import java.time.LocalDate;
import winnow.ledger.db.Ledger;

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
    return ledger.read(
        tx ->
            tx.find(
                    "SELECT statements_fetched_on, created_at, (SELECT MIN(collection_date) FROM day) AS first_date FROM control",
                    row -> {
                      LocalDate fetched = row.dateOrNull("statements_fetched_on");
                      LocalDate made = tx.calendar().dateOf(row.time("created_at"));
                      LocalDate first = row.dateOrNull("first_date");
                      return fetched != null
                          ? fetched
                          : first != null && first.isBefore(made) ? first : made;
                    })
                .orElseThrow()
                .minusDays(OVERLAP_DAYS));
  }

  /** Call it once the lines of a fetch that began on this day are in the ledger. */
  public void fetched(LocalDate day) {
    ledger.change(
        tx ->
            tx.update(
                "UPDATE control SET statements_fetched_on = ? WHERE COALESCE(statements_fetched_on, '') < ?",
                day,
                day));
  }
}
