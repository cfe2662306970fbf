package winnow.ledger.bank;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/** Which files of the inbox have been taken, and which could not be read. */
public record InboxFiles(Ledger ledger) {
  /**
   * A file that could not be read.
   *
   * @param problem quotes nothing of the file
   */
  public record Unread(String name, String version, Instant foundAt, String problem) {}

  /** The day of the ledger's first list. Empty while it has none. */
  public Optional<LocalDate> firstDay() {
    return ledger.read(
        tx ->
            tx.find(
                "SELECT * FROM (SELECT MIN(stored_at) AS stored_at, MIN(collection_date) AS collection_date FROM stored_list) first WHERE stored_at IS NOT NULL",
                row ->
                    Collections.min(
                        List.of(
                            tx.calendar().dateOf(row.time("stored_at")),
                            row.date("collection_date")))));
  }

  /** The version of each file that has been taken, by its name. */
  public Map<String, String> taken() {
    Map<String, String> versions = new HashMap<>();
    String sql = "SELECT name, version FROM inbox_file WHERE problem IS NULL";
    ledger
        .read(tx -> tx.list(sql, row -> Map.entry(row.text("name"), row.text("version"))))
        .forEach(file -> versions.put(file.getKey(), file.getValue()));
    return versions;
  }

  /** Oldest first, whether or not a person has acknowledged them. */
  public static List<Unread> unread(Tx tx) {
    return tx.list(
        "SELECT * FROM inbox_file WHERE problem IS NOT NULL ORDER BY found_at",
        row ->
            new Unread(
                row.text("name"), row.text("version"), row.time("found_at"), row.text("problem")));
  }

  /** {@code problem} is null if it was taken. Another pass's failure does not undo a success. */
  public void record(String name, String version, @Nullable String problem) {
    ledger.change(
        tx ->
            tx.update(
                """
                INSERT INTO inbox_file (name, version, found_at, problem) VALUES (?, ?, ?, ?)
                ON CONFLICT (name) DO UPDATE SET version = excluded.version, problem = excluded.problem,
                  found_at = CASE WHEN inbox_file.version = excluded.version THEN inbox_file.found_at ELSE excluded.found_at END
                WHERE inbox_file.version <> excluded.version OR inbox_file.problem IS NOT NULL
                """,
                name,
                version,
                tx.now(),
                problem));
  }

  /** A person has had {@code reconcile} take files of these names, which ends their problems. */
  public void takenByHand(List<String> names) {
    if (ledger.read(InboxFiles::unread).stream().anyMatch(file -> names.contains(file.name()))) {
      ledger.change(
          tx -> tx.each("UPDATE inbox_file SET problem = NULL WHERE name = ?", names, Tx::args));
    }
  }
}
