package winnow.ledger.intake;

import java.sql.SQLException;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchRow;

/**
 * Finds the unsent entries of other lists that may be the same debts as a new list's, and that
 * differ from them in amount or currency. Such twins have one reference, or one user and one due
 * date while either has no reference.
 */
public record Twins(long listId) {
  private static final String PAIRS =
      """
      SELECT a.list_id, a.batch, a.position, a.user_key, a.user_id, a.reference, a.fields, a.amount, a.currency,
        b.list_id AS other_list, b.batch AS other_batch, b.position AS other_position,
        b.fields AS other_fields, b.amount AS other_amount, b.currency AS other_currency
      FROM entry a CROSS JOIN entry b
      WHERE a.list_id = ? AND a.batch = ? AND a.outcome = 'pending' AND b.outcome = 'pending' AND b.list_id <> a.list_id
        AND (COALESCE(a.amount, 'none') <> COALESCE(b.amount, 'none') OR a.amount = ''
          OR COALESCE(a.currency, '') <> COALESCE(b.currency, ''))
        AND EXISTS (SELECT 1 FROM list WHERE id = b.list_id + 0 AND (stored_at IS NOT NULL OR id = ?))
      """;

  private static final String BY_REFERENCE = PAIRS + " AND b.reference = a.reference";

  /**
   * The first condition keeps one user's thousands of references from being paired with each other.
   */
  private static final String BY_USER =
      PAIRS
          + " AND (a.reference IS NULL OR a.user_key IN (SELECT user_key FROM entry WHERE reference || '' IS NULL"
          + " AND collection_date || user_key IN (SELECT ? || user_key FROM entry WHERE list_id = ? AND batch = ?)))"
          + " AND b.collection_date || b.user_key = ? || a.user_key AND (a.reference IS NULL OR b.reference IS NULL)"
          + " AND COALESCE(a.due_date, (SELECT due_date FROM list WHERE id = a.list_id))"
          + " = COALESCE(b.due_date, (SELECT due_date FROM list WHERE id = b.list_id))";

  private record Pair(EntryKey one, EntryKey other) {}

  private record Batch(long listId, int number, boolean hasAmounts) {}

  /** Reads outside the ledger's lock, a batch at a time. */
  void recordWithOpenLists(Ledger ledger) {
    List<Batch> own = ledger.read(tx -> unsent(tx, "list_id = ?", listId));
    List<String> dates = ledger.read(tx -> datesOfOpenLists(tx, own));
    for (Batch batch : dates.isEmpty() ? List.<Batch>of() : own) {
      List<Pair> pairs = ledger.read(tx -> find(tx, batch, dates));
      if (!pairs.isEmpty()) {
        ledger.change(tx -> insert(tx, pairs));
      }
    }
  }

  /** In the lock, for a dry run. */
  public void recordWithOpenLists(Tx tx) {
    List<Batch> own = unsent(tx, "list_id = ?", listId);
    List<String> dates = datesOfOpenLists(tx, own);
    if (!dates.isEmpty()) {
      own.forEach(batch -> insert(tx, find(tx, batch, dates)));
    }
  }

  /** In the lock, for the lists that were stored while the new one was being compared. */
  void recordWithListsSince(Tx tx, long serial) {
    List<Batch> newer =
        unsent(tx, "list_id IN (SELECT id FROM list WHERE stored_serial > ?)", serial);
    if (!newer.isEmpty()) {
      boolean hasAmounts = unsent(tx, "list_id = ?", listId).stream().anyMatch(Batch::hasAmounts);
      List<String> date =
          tx.list(
              "SELECT collection_date FROM list WHERE id = ?",
              row -> row.text("collection_date"),
              listId);
      newer.stream()
          .filter(batch -> hasAmounts || batch.hasAmounts())
          .forEach(batch -> insert(tx, find(tx, batch, date)));
    }
  }

  private static List<Batch> unsent(Tx tx, String condition, long argument) {
    return tx.list(
        "SELECT list_id, number, amounts FROM batch WHERE open > 0 AND " + condition,
        row ->
            new Batch(
                row.number("list_id"), row.integer("number"), row.textOrNull("amounts") != null),
        argument);
  }

  /** Empty if no other list is open, or if no entry on either side has an amount. */
  private List<String> datesOfOpenLists(Tx tx, List<Batch> own) {
    return tx.list(
        "SELECT DISTINCT collection_date FROM batch_now WHERE "
            + BatchRow.OPEN
            + " AND open > 0 AND list_id <> ? AND (amounts IS NOT NULL OR ?)",
        row -> row.text("collection_date"),
        listId,
        own.stream().anyMatch(Batch::hasAmounts));
  }

  private List<Pair> find(Tx tx, Batch batch, List<String> collectionDates) {
    List<Optional<Pair>> found =
        tx.list(BY_REFERENCE, Twins::pair, batch.listId(), batch.number(), listId);
    for (String date : collectionDates) {
      found.addAll(
          tx.list(
              BY_USER,
              Twins::pair,
              batch.listId(),
              batch.number(),
              listId,
              date,
              batch.listId(),
              batch.number(),
              date));
    }
    return found.stream().flatMap(Optional::stream).toList();
  }

  /** The query compares text, and 10 is 10.00. */
  private static Optional<Pair> pair(Row row) throws SQLException {
    Entry one = row.entry();
    String otherMoney =
        Entry.moneyKey(
            EntryAmount.ofStored(row.textOrNull("other_amount"), row.textOrNull("other_currency")),
            row.textOrNull("other_fields"));
    return one.moneyKey().equals(otherMoney)
        ? Optional.empty()
        : Optional.of(
            new Pair(
                row.entryKey(),
                new EntryKey(
                    row.number("other_list"),
                    row.integer("other_batch"),
                    row.integer("other_position"))));
  }

  private static void insert(Tx tx, List<Pair> pairs) {
    tx.each(
        "INSERT INTO twin VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
        pairs.stream()
            .flatMap(
                pair -> Stream.of(pair, new Pair(/* one= */ pair.other(), /* other= */ pair.one())))
            .toList(),
        pair ->
            Tx.args(
                pair.one().listId(),
                pair.one().batch(),
                pair.one().position(),
                pair.other().listId(),
                pair.other().batch(),
                pair.other().position()));
  }
}
