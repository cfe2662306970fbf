package winnow.ledger.intake;

import java.time.Duration;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;

/**
 * Finds out whether a file is one of the last week's again, perhaps corrected. Under another due
 * date, each of its entries with no reference would be a new debt, and be charged a second time.
 */
public record RecentFiles(Ledger ledger) {
  private static final Duration WINDOW = Duration.ofDays(7);
  private static final int USERS_AT_ONCE = 200;

  /**
   * {@code repeated} of a file's {@code entries} with no reference have their users on earlier
   * files, and most of them on {@code earlier}.
   */
  public record Repeat(long repeated, long entries, ListHeader earlier) {}

  /** Notes that a list which a command has stored came from a file. */
  public void add(ListHeader list) {
    ledger.change(
        tx -> tx.update("UPDATE list SET from_file = TRUE WHERE run_id = ?", list.runId()));
  }

  /** Empty unless over half of the entries with no reference are repeated. */
  public Optional<Repeat> repeatedIn(Feed file, EntryRules rules, LocalDate due) {
    return ledger.snapshot(
        tx -> {
          Comparison comparison = new Comparison(tx, due);
          if (!comparison.files.isEmpty()) {
            file.forEach(element -> comparison.add(rules.check(0, element).entry()));
          }
          return comparison.finish();
        });
  }

  /** Looks the users up a few at a time, so that a file of any size fits in memory. */
  private static final class Comparison {
    private final Tx tx;
    private final Map<Long, ListHeader> files = new HashMap<>();
    private final Map<Long, Long> usersOnFile = new TreeMap<>();
    private final List<String> users = new ArrayList<>();
    private long entries;
    private long repeated;

    /** A file that was cancelled before it sent anything does not count. */
    Comparison(Tx tx, LocalDate due) {
      this.tx = tx;
      tx.forEach(
          "SELECT * FROM list WHERE from_file AND written_at > ? AND due_date <> ?"
              + " AND EXISTS (SELECT 1 FROM batch WHERE list_id = list.id AND total > cancelled + invalid)",
          row -> Map.entry(row.number("id"), ListHeader.of(row)),
          file -> files.put(file.getKey(), file.getValue()),
          tx.now().minus(WINDOW),
          due);
    }

    void add(Entry entry) {
      if (entry.reference() == null) {
        users.add(entry.userKey());
        if (users.size() == USERS_AT_ONCE) {
          lookUp();
        }
      }
    }

    Optional<Repeat> finish() {
      if (!users.isEmpty()) {
        lookUp();
      }
      return usersOnFile.entrySet().stream()
          .max(Map.Entry.comparingByValue())
          .filter(most -> 2 * repeated > entries)
          .map(most -> files.get(most.getKey()))
          .map(earlier -> new Repeat(repeated, entries, earlier));
    }

    private void lookUp() {
      Set<String> found = new HashSet<>();
      for (LocalDate date :
          files.values().stream().map(ListHeader::collectionDate).distinct().toList()) {
        tx.forEach(
            "SELECT list_id, user_key FROM entry WHERE collection_date || user_key IN (:keys)",
            row -> Map.entry(row.number("list_id"), row.text("user_key")),
            match -> {
              if (files.containsKey(match.getKey())) {
                usersOnFile.merge(match.getKey(), 1L, Long::sum);
                found.add(match.getValue());
              }
            },
            Map.of("keys", users.stream().map(user -> date + user).toList()));
      }
      entries += users.size();
      repeated += users.stream().filter(found::contains).count();
      users.clear();
    }
  }
}
