package winnow.ledger.retention;

import static java.util.stream.Collectors.joining;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.stream.Stream;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/**
 * References that no entry has any more. A collected one stays without its user, so that it is
 * never collected again. Any other goes.
 *
 * <p>Entries have no index on their reference, so one pass outside the lock finds them all.
 */
final class OrphanedDebts {
  private static final int AT_ONCE = 2000;

  /**
   * What that pass could not see: lists with a higher ID, and the rest of drafts for these dates.
   */
  record Horizon(long serial, List<LocalDate> draftDates) {}

  static void forget(Ledger ledger) {
    try {
      Path found = Files.createTempFile("winnow-purge", null); // There may be millions.
      try {
        Horizon horizon = find(ledger, found);
        try (Stream<String> lines = Files.lines(found)) {
          List<String> some = new ArrayList<>();
          for (Iterator<String> references = lines.iterator(); references.hasNext(); ) {
            some.add(references.next());
            if (some.size() == AT_ONCE || !references.hasNext()) {
              Purge.step(ledger, tx -> forget(tx, some, horizon));
              some.clear();
            }
          }
        }
      } finally {
        Files.delete(found);
      }
    } catch (IOException e) {
      throw new UncheckedIOException(
          "The purge could not use the temporary folder, and must be run again: " + e, e);
    }
  }

  static Horizon find(Ledger ledger, Path found) throws IOException {
    try (PrintWriter out = new PrintWriter(Files.newBufferedWriter(found))) {
      Horizon horizon =
          ledger.snapshot(
              tx -> {
                tx.forEach(
                    "SELECT reference, user_key FROM debt WHERE user_key IS NOT NULL EXCEPT SELECT reference, user_key FROM entry WHERE reference IS NOT NULL",
                    row -> row.text("reference"),
                    out::println);
                return new Horizon(
                    tx.serial(),
                    tx.list(
                        "SELECT collection_date FROM list WHERE stored_at IS NULL",
                        row -> row.date("collection_date")));
              });
      if (out.checkError()) {
        throw new IOException("could not write " + found);
      }
      return horizon;
    }
  }

  static void forget(Tx tx, List<String> references, Horizon horizon) {
    // A list that came since may have sent one of them. Without its row, its charge would be lost.
    String stillOrphaned =
        Stream.concat(
                horizon.draftDates().stream(),
                tx
                    .list(
                        "SELECT collection_date FROM list WHERE id > ?",
                        row -> row.date("collection_date"),
                        horizon.serial())
                    .stream())
            .distinct()
            .map(
                date ->
                    " AND NOT EXISTS (SELECT 1 FROM entry e WHERE e.collection_date || e.user_key = '"
                        + date
                        + "' || debt.user_key AND e.reference = debt.reference)")
            .collect(joining());
    tx.each(
        "DELETE FROM debt WHERE reference = ? AND collected_by IS NULL" + stillOrphaned,
        references,
        reference -> Tx.args(reference));
    tx.each(
        "UPDATE debt SET user_key = NULL WHERE reference = ?" + stillOrphaned,
        references,
        reference -> Tx.args(reference));
  }

  private OrphanedDebts() {}
}
