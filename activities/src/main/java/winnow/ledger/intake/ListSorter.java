package winnow.ledger.intake;

import com.fasterxml.jackson.databind.JsonNode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.EntryRules;
import winnow.entry.Lineage;
import winnow.jq.TimeLimit;
import winnow.ledger.Policy;
import winnow.ledger.db.Scratch;
import winnow.ledger.db.Tx;

/**
 * Validates and sorts a list without the ledger's lock. A long one goes through a temporary
 * database on disk, so that it takes little memory. So does one whose entries must be compared with
 * each other.
 */
public final class ListSorter implements AutoCloseable {
  public static final String OTHER_USER = "the reference is known under another user";
  static final String TWINS =
      "another entry of this list may be the same debt, and has another amount or currency";

  /** About 16 MiB of heap. */
  private static final int BUFFERED_CHARS = 16 << 20;

  private static final int CHARS_AN_ENTRY = 200;

  /** {@code money} is equal for equal amounts, and null for an entry that can be nobody's twin. */
  private record Buffered(String userKey, NewEntry added, @Nullable String money) {}

  private static final Comparator<Buffered> BY_USER_AND_REFERENCE =
      Comparator.comparing(Buffered::userKey)
          .thenComparing(item -> Objects.toString(item.added().entry().reference(), ""));

  private final Policy policy;
  private final List<Buffered> buffer = new ArrayList<>();
  private @Nullable Scratch scratch;
  private int bufferedChars;
  private int size;
  private TimeLimit patternTime = new TimeLimit();
  private boolean hasReferences;
  private boolean hasAmounts;
  private boolean copies;

  private ListSorter(Policy policy) {
    this.policy = policy;
  }

  /**
   * Reads the elements to their end, and then hands over each batch, in the list's order within it.
   */
  public static void cut(
      Policy policy, EntryRules rules, Elements elements, Consumer<List<NewEntry>> batch) {
    try (ListSorter sorter = new ListSorter(policy)) {
      elements.forEach((element, lineage) -> sorter.add(rules, element, lineage));
      BatchCutter cutter = new BatchCutter(policy.batchSize(), batch);
      sorter.inKeyOrder(cutter::add);
      cutter.finish();
    }
  }

  private void add(EntryRules rules, JsonNode element, @Nullable Lineage lineage) {
    if (size % policy.batchSize() == 0) {
      patternTime = new TimeLimit();
    }
    EntryRules.Checked checked = rules.check(++size, element, patternTime);
    Entry entry = checked.entry();
    copies = lineage != null;
    hasReferences |= entry.reference() != null;
    hasAmounts |= entry.amount() != EntryAmount.Missing.ABSENT;
    buffer.add(
        new Buffered(
            entry.userKey(),
            NewEntry.of(entry, lineage, checked.problem()),
            checked.identified() ? entry.moneyKey() : null));
    bufferedChars +=
        CHARS_AN_ENTRY
            + 2 * entry.userJson().length()
            + (entry.fields() == null ? 0 : entry.fields().length());
    if (bufferedChars > BUFFERED_CHARS) {
      flush();
    }
  }

  private Tx scratch() {
    if (scratch == null) {
      scratch = new Scratch(policy);
      scratch
          .tables()
          .update(
              "CREATE TABLE item (position INTEGER PRIMARY KEY, user_key, user_id, reference, fields, amount, currency, money, problem,"
                  + " follows_list, follows_batch, follows_position, due_date, screen_from, try_number, details)");
    }
    return scratch.tables();
  }

  private void flush() {
    scratch()
        .each(
            copies
                ? "INSERT INTO item VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)"
                : "INSERT INTO item VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL, NULL, NULL, NULL, NULL, NULL)",
            buffer,
            item -> item.added().columns(item.money(), item.added().reason()));
    buffer.clear();
    bufferedChars = 0;
  }

  /**
   * In this order repeats come side by side, and a batch touches few pages of the ledger's index.
   */
  private void inKeyOrder(Consumer<NewEntry> action) {
    if (scratch == null && ((!hasReferences && !hasAmounts) || eachHasItsOwnReference())) {
      buffer.sort(BY_USER_AND_REFERENCE); // Stable.
      buffer.forEach(item -> action.accept(item.added()));
      return;
    }
    flush();
    if (hasReferences) {
      scratch().update("CREATE INDEX by_reference ON item (reference)");
    }
    if (hasAmounts) {
      invalidateTwinsThatDiffer();
    }
    if (hasReferences) {
      scratch()
          .update(
              "UPDATE item SET problem = ? WHERE problem IS NULL AND user_key <> (SELECT first.user_key FROM item first"
                  + " WHERE first.reference = item.reference ORDER BY first.position LIMIT 1)",
              OTHER_USER);
    }
    scratch()
        .forEach(
            "SELECT * FROM item ORDER BY user_key, reference, position",
            row ->
                NewEntry.of(row.entry(), copies ? row.lineage() : null, row.textOrNull("problem")),
            action);
  }

  /**
   * If so, no entry is another's twin and no reference has two users, so the checks on disk would
   * find nothing.
   */
  private boolean eachHasItsOwnReference() {
    return buffer.stream()
            .map(item -> item.added().entry().reference())
            .filter(Objects::nonNull)
            .distinct()
            .count()
        == size;
  }

  /** Twins have one reference, or one user while either has no reference. */
  private void invalidateTwinsThatDiffer() {
    String invalidate = "UPDATE item SET problem = ? WHERE problem IS NULL AND ";
    Tx tables = scratch();
    tables.update(
        invalidate
            + "reference IN (SELECT reference FROM item GROUP BY reference HAVING MIN(money) <> MAX(money))",
        TWINS);
    tables.update("CREATE TABLE bare (user_key PRIMARY KEY, least, most) WITHOUT ROWID");
    tables.update(
        "INSERT INTO bare SELECT user_key, MIN(money), MAX(money) FROM item WHERE reference IS NULL AND money IS NOT NULL GROUP BY user_key");
    String differsFromABareEntry =
        "EXISTS (SELECT 1 FROM bare WHERE bare.user_key = item.user_key AND (least <> item.money OR most <> item.money))";
    tables.update(
        invalidate
            + "("
            + differsFromABareEntry
            + " OR (reference IS NULL AND user_key IN (SELECT user_key FROM item WHERE "
            + differsFromABareEntry
            + ")))",
        TWINS);
  }

  @Override
  public void close() {
    if (scratch != null) {
      scratch.close();
    }
  }
}
