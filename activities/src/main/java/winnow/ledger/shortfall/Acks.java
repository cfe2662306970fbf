package winnow.ledger.shortfall;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Overpayments;
import winnow.ledger.store.Act;

/** A person's record of having seen a date's problems. What goes wrong later is a problem again. */
public record Acks(Ledger ledger) {
  public void record(LocalDate date, Act act) {
    ledger.change(
        tx -> {
          act.record(tx, "ack", null, null, null, date);
          Overpayments.acknowledge(tx, date);
          tx.update(
              "UPDATE list SET smallest_usual = NULL WHERE collection_date = ? AND smallest_usual IS NOT NULL",
              date);
        });
    new Shortfalls(ledger).forgetSeen(date);
  }

  /** When a person last acknowledged this date. */
  public static Optional<Instant> last(Tx tx, LocalDate date) {
    return tx.find(
        "SELECT acted_at FROM act WHERE collection_date = ? AND action = 'ack' ORDER BY acted_at DESC LIMIT 1",
        row -> row.time("acted_at"),
        date);
  }

  /** Whether a person has acknowledged this date at or after this moment. */
  public static boolean since(Tx tx, LocalDate date, Instant moment) {
    return last(tx, date).filter(at -> !at.isBefore(moment)).isPresent();
  }
}
