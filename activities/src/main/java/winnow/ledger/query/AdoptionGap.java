package winnow.ledger.query;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/**
 * The days between the last thing that an adopted ledger knows of and its adoption. The lost ledger
 * may have charged people on them.
 *
 * @param from null if the ledger was empty
 */
public record AdoptionGap(@Nullable LocalDate from, LocalDate to) {
  /** Empty unless the ledger was adopted, and nobody has lifted the brake since. */
  public static Optional<AdoptionGap> of(Ledger ledger) {
    String sql =
        "SELECT adopted_at FROM control WHERE brake IS NOT NULL AND adopted_at IS NOT NULL"
            + " AND (SELECT action FROM act WHERE action IN ('adopt-ledger', 'resume') ORDER BY id DESC LIMIT 1) = 'adopt-ledger'";
    return ledger.snapshot(
        tx -> tx.find(sql, row -> row.time("adopted_at")).map(at -> until(tx, at)));
  }

  private static AdoptionGap until(Tx tx, Instant adoptedAt) {
    String sql = "SELECT stored_at FROM list WHERE stored_at <= ? ORDER BY stored_at DESC LIMIT 1";
    Optional<LocalDate> lastList =
        tx.find(sql, row -> tx.calendar().dateOf(row.time("stored_at")), adoptedAt);
    return new AdoptionGap(lastList.orElse(null), tx.calendar().dateOf(adoptedAt));
  }
}
