package winnow.ledger.intake;

import com.fasterxml.jackson.databind.JsonNode;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.Consumer;
import winnow.entry.Entry;
import winnow.entry.EntryRules;
import winnow.entry.Feed;
import winnow.ledger.Policy;
import winnow.ledger.db.LedgerException;
import winnow.ledger.db.PreparedStatements;
import winnow.ledger.db.Tx;

/**
 * A list on its way into the ledger, in a temporary database on disk. There it is validated and
 * sorted, in little memory and without the ledger's lock.
 */
public final class ListSorter {
  public static final String OTHER_USER = "the reference is known under another user";

  /** About 16 MiB of heap. A list of bare IDs that fits is sorted there. */
  private static final int BUFFERED_CHARS = 16 << 20;

  private static final int CHARS_AN_ENTRY = 200;

  /** Each connection is a database of its own. */
  private static final String SCRATCH =
      "jdbc:sqlite:?journal_mode=OFF&synchronous=OFF&cache_size=-16000&jdbc.get_generated_keys=false";

  private final Tx scratch;
  private final List<EntryRules.Checked> buffer = new ArrayList<>();
  private int bufferedChars;
  private int size;
  private boolean hasReferences;

  private ListSorter(Tx scratch) {
    this.scratch = scratch;
    scratch.update(
        "CREATE TABLE item (position INTEGER PRIMARY KEY, user_key, user_id, reference, fields, problem)");
  }

  /** Reads the feed to its end, and hands {@code batch} each batch. */
  public static void cut(
      Policy policy, EntryRules rules, Feed feed, Consumer<List<BatchCutter.Item>> batch) {
    try (Connection connection = DriverManager.getConnection(SCRATCH)) {
      connection.setAutoCommit(false);
      ListSorter spool =
          new ListSorter(new Tx(new PreparedStatements(connection), policy, Instant.EPOCH));
      feed.forEach(element -> spool.add(rules, element));

      BatchCutter cutter = new BatchCutter(policy.batchSize(), batch);
      spool.inKeyOrder(cutter::add);
      cutter.finish();
    } catch (SQLException | PreparedStatements.FailedException e) {
      throw new LedgerException(
          "The list could not be written to the worker's temporary folder. Is its disk full?", e);
    }
  }

  private void add(EntryRules rules, JsonNode element) {
    EntryRules.Checked checked = rules.check(++size, element);
    hasReferences |= checked.entry().reference() != null;
    buffer.add(checked);
    Entry entry = checked.entry();
    bufferedChars +=
        CHARS_AN_ENTRY
            + 2 * entry.userJson().length()
            + (entry.fields() == null ? 0 : entry.fields().length());
    if (bufferedChars > BUFFERED_CHARS) {
      flush();
    }
  }

  private void flush() {
    scratch.each(
        "INSERT INTO item VALUES (?, ?, ?, ?, ?, ?)",
        buffer,
        checked -> {
          Entry entry = checked.entry();
          return Tx.args(
              entry.position(),
              entry.userKey(),
              entry.userJson(),
              entry.reference(),
              entry.fields(),
              checked.problem());
        });
    buffer.clear();
    bufferedChars = 0;
  }

  /** Repeats come side by side, and a batch touches few pages of the ledger's index. */
  private void inKeyOrder(Consumer<EntryRules.Checked> action) {
    if (buffer.size() == size && !hasReferences) {
      buffer.sort(Comparator.comparing(checked -> checked.entry().userKey())); // Stable.
      buffer.forEach(action);
      return;
    }
    flush();
    if (hasReferences) {
      scratch.update("CREATE INDEX by_reference ON item (reference)");
      scratch.update(
          "UPDATE item SET problem = ? WHERE user_key <> (SELECT first.user_key FROM item first"
              + " WHERE first.reference = item.reference ORDER BY first.position LIMIT 1)",
          OTHER_USER);
    }
    scratch.forEach(
        "SELECT * FROM item ORDER BY user_key, reference, position",
        row -> new EntryRules.Checked(row.entry(), row.textOrNull("problem")),
        action);
  }
}
