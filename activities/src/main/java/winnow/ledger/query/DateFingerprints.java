package winnow.ledger.query;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/**
 * Text that differs whenever a collection date's entries or acts have changed. It is read from
 * counts that the ledger keeps anyway, so a claim writes nothing for it, and it stays right after a
 * restore.
 */
public record DateFingerprints(Ledger ledger) {
  /**
   * Every change to an entry changes its batch's counts, or comes with a call, a reply, a bank's
   * fact or an act.
   */
  private static final List<String> ENTRY_CHANGES =
      List.of(
          "SELECT COUNT(*) FROM stored_list WHERE collection_date = ?",
          "SELECT SUM(a.sends) FROM list l JOIN attempt a ON a.list_id = l.id WHERE l.collection_date = ?",
          "SELECT COUNT(a.charged_on) FROM list l JOIN attempt a ON a.list_id = l.id WHERE l.collection_date = ?",
          "SELECT COUNT(*) FROM list l JOIN attempt a ON a.list_id = l.id JOIN reply r ON r.attempt_id = a.id WHERE l.collection_date = ?",
          "SELECT COUNT(*) + COUNT(f.booked_on) FROM list l JOIN bank_fact f ON f.list_id = l.id WHERE l.collection_date = ?",
          "SELECT SUM(s.entries) FROM list l JOIN bank_sum s ON s.list_id = l.id WHERE l.collection_date = ?",
          "SELECT SUM(s.entries) FROM list l JOIN bank_sum s ON s.list_id = l.id WHERE l.collection_date = ? AND s.bank = 'returned'",
          "SELECT MAX(id) FROM act WHERE collection_date = ?");

  /**
   * One date.
   *
   * @param day null if it has acts and no list
   */
  public record Fingerprint(Days.@Nullable Day day, String entries, String acts) {}

  public Fingerprint of(LocalDate date) {
    return ledger.snapshot(
        tx -> {
          Optional<Days.Day> day = Days.between(tx, date, date).stream().findFirst();
          return new Fingerprint(
              day.orElse(null),
              day.map(Days.Day::json)
                  + " "
                  + ENTRY_CHANGES.stream().map(sql -> tx.count(sql, date)).toList(),
              day.map(found -> found.complete() + " " + found.onTime()) + " " + acts(tx, date));
        });
  }

  /** A purge edits old acts, so their contents count too. */
  private static String acts(Tx tx, LocalDate date) {
    CRC32 contents = new CRC32();
    tx.forEach(
        "SELECT * FROM act WHERE collection_date = ? ORDER BY id",
        RecordedAct::of,
        act -> contents.update(act.toString().getBytes(UTF_8)),
        date);
    return tx.count("SELECT COUNT(*) FROM act WHERE collection_date = ?", date)
        + " "
        + contents.getValue();
  }

  /** With its task queue, this tells a ledger from the others that export to one lake. */
  public Instant ledgerCreatedAt() {
    return Instant.ofEpochMilli(ledger.read(tx -> tx.count("SELECT created_at FROM control")));
  }
}
