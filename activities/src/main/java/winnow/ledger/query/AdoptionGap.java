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
    return ledger.snapshot(
        tx ->
            tx.find(
                    "SELECT adopted_at FROM control WHERE brake IS NOT NULL AND adopted_at IS NOT NULL"
                        + " AND (SELECT action FROM act WHERE action IN ('adopt-ledger', 'resume') ORDER BY id DESC LIMIT 1) = 'adopt-ledger'",
                    row -> row.time("adopted_at"))
                .map(
                    adoptedAt ->
                        new AdoptionGap(
                            lastListDay(tx, adoptedAt), tx.calendar().dateOf(adoptedAt))));
  }

  private static @Nullable LocalDate lastListDay(Tx tx, Instant adoptedAt) {
    return tx.find(
            "SELECT stored_at FROM list WHERE stored_at <= ? ORDER BY stored_at DESC LIMIT 1",
            row -> tx.calendar().dateOf(row.time("stored_at")),
            adoptedAt)
        .orElse(null);
  }
}
