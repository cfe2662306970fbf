package winnow.ledger.shortfall;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Sql;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.ShortfallRule;
import winnow.ledger.store.ListRow;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;

/**
 * Reads shortfalls. Its cost grows with those that nobody has acknowledged, and not with the
 * ledger.
 */
public record Shortfalls(Ledger ledger) {
  /** Once this many of a date's entries are found to be owed, the rest are only counted. */
  private static final int MOST_EXAMINED = 1000;

  private static final int BATCHES_IN_A_SNAPSHOT = 200;

  private record Batch(long listId, int number) {}

  /** {@code found} is null if a purge has removed the entry. A purge must not hide a shortfall. */
  private record Examined(
      ShortfallRow row, Debts.@Nullable Found found, ShortfallRule.Standing standing) {}

  /** Every date that has one, newest first. */
  public List<Shortfall> all() {
    return ledger.snapshot(
        tx ->
            dates(tx).stream()
                .map(date -> on(tx, date))
                .filter(shortfall -> !shortfall.isEmpty())
                .toList());
  }

  public static Shortfall on(Tx tx, LocalDate date) {
    Debts debts = new Debts(tx);
    OwedEntries owed = new OwedEntries(tx, debts);
    int examined = 0;
    for (Batch batch : batches(tx, date)) {
      if (examined >= MOST_EXAMINED) {
        tx.forEach(
            "SELECT cause, COUNT(*) AS n FROM shortfall WHERE list_id = ? AND batch = ? AND closed IS NULL GROUP BY cause",
            row -> Map.entry(row.word("cause", ShortfallCause.class), row.number("n")),
            count -> owed.count(count.getKey(), count.getValue()),
            batch.listId(),
            batch.number());
        continue;
      }
      for (Examined one : examine(tx, debts, batch)) {
        if (one.standing() == ShortfallRule.Standing.OWED) {
          owed.add(one.row(), one.found());
          examined++;
        }
      }
    }
    return owed.on(
        date,
        tx.list(
            "SELECT due_date, smallest_usual, (SELECT SUM(total) FROM batch WHERE list_id = list.id) AS entries FROM list"
                + " WHERE collection_date = ? AND smallest_usual IS NOT NULL ORDER BY id",
            row ->
                new Shortfall.SmallList(
                    row.date("due_date"), row.number("entries"), row.number("smallest_usual")),
            date));
  }

  /** Forgets those whose debts have been dealt with, so that they are not examined again. */
  public void tidy() {
    for (LocalDate date : ledger.read(Shortfalls::dates)) {
      forget(date, false);
    }
  }

  /** One whose debt is still on its way is no problem yet, so nobody can have seen it as one. */
  void forgetSeen(LocalDate date) {
    forget(date, true);
  }

  private void forget(LocalDate date, boolean seen) {
    long kept = 0;
    // A debt with entries in every batch is read once for each snapshot.
    for (List<Batch> some :
        Lists.partition(ledger.read(tx -> batches(tx, date)), BATCHES_IN_A_SNAPSHOT)) {
      List<OverShortfalls> found = new ArrayList<>();
      long keptBefore = kept;
      kept =
          ledger.snapshot(
              tx -> {
                Debts debts = new Debts(tx);
                long open = keptBefore;
                for (int at = 0; at < some.size() && (seen || open < 10 * MOST_EXAMINED); at++) {
                  OverShortfalls over = new OverShortfalls(seen);
                  open +=
                      examine(tx, debts, some.get(at)).stream()
                          .filter(one -> !over.add(one.row(), one.found(), one.standing()))
                          .count();
                  found.add(over);
                }
                return open;
              });
      found.stream().filter(over -> !over.isEmpty()).forEach(over -> ledger.change(over::store));
    }
  }

  private static List<Examined> examine(Tx tx, Debts debts, Batch batch) {
    List<ShortfallRow> rows = ShortfallRow.ofBatch(tx, batch.listId(), batch.number());
    Map<EntryKey, Debts.Found> found = new HashMap<>();
    debts
        .at(rows.stream().map(ShortfallRow::entry).distinct().toList())
        .forEach(one -> found.put(one.entry().key(), one));
    return rows.stream()
        .map(
            row -> {
              Debts.Found one = found.get(row.entry());
              return new Examined(
                  row, one, one == null ? ShortfallRule.Standing.OWED : ShortfallRule.of(row, one));
            })
        .toList();
  }

  private static List<Batch> batches(Tx tx, LocalDate date) {
    return tx.list(
        "SELECT DISTINCT list_id, batch FROM shortfall WHERE closed IS NULL AND "
            + ListRow.OF_DATE
            + " ORDER BY 1, 2",
        row -> new Batch(row.number("list_id"), row.integer("batch")),
        date);
  }

  private static List<LocalDate> dates(Tx tx) {
    return tx.list(
        "SELECT DISTINCT collection_date FROM stored_list l WHERE smallest_usual IS NOT NULL OR "
            + Sql.exists("shortfall WHERE list_id = l.id AND closed IS NULL")
            + " ORDER BY 1 DESC",
        row -> row.date("collection_date"));
  }
}
