package winnow.ledger.shortfall;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiConsumer;
import winnow.entry.EntryKey;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.DebtHistory;
import winnow.ledger.store.RiskySkip;
import winnow.workflows.Outcome;

/**
 * Follows up the rows of {@code risky_skip}. A row is deleted once its debt has been collected, a
 * recollect has taken its place, or a person has seen it.
 *
 * <p>SQL answers the common cases for all rows. {@link DebtHistory} has the whole rule, but takes
 * several queries for each row, so it is asked only until it is certain that something is owed.
 */
final class RiskySkips {
  private static final int ROWS_AT_ONCE = 200;
  private static final int BATCHES_AT_ONCE = 10;

  private static final String COPY =
      "EXISTS (SELECT 1 FROM entry c JOIN list l ON l.id = c.list_id + 0 WHERE c.follows_list = risky_skip.list_id"
          + " AND c.follows_batch = risky_skip.batch AND c.follows_position = risky_skip.position AND l.stored_at IS NOT NULL AND c.outcome IN (%s) LIMIT 1 OFFSET 0)";

  private static final String SAME_DEBT =
      """
      (kind = 'unconfirmed' AND EXISTS (SELECT 1 FROM entry o WHERE o.list_id = risky_skip.for_list
        AND o.batch = risky_skip.for_batch AND o.position = risky_skip.for_position AND o.outcome = '%1$s' LIMIT 1 OFFSET 0))
      OR EXISTS (SELECT 1 FROM entry e JOIN entry o ON o.reference = e.reference JOIN list l ON l.id = o.list_id + 0
        WHERE e.list_id = risky_skip.list_id AND e.batch = risky_skip.batch AND e.position = risky_skip.position
          AND o.outcome = '%1$s' AND COALESCE(o.bank, '') <> 'returned'
          AND o.user_key = e.user_key AND o.fields = e.fields AND l.stored_at IS NOT NULL LIMIT 1 OFFSET 0)
      """;

  private static final String ENDED =
      "("
          + COPY.formatted("'collected', 'rejected', 'invalid', 'skipped'")
          + " OR "
          + SAME_DEBT.formatted("collected")
          + ")";

  private static final String ON_ITS_WAY =
      "(" + COPY.formatted("'pending'") + " OR " + SAME_DEBT.formatted("pending") + ")";

  private static final String MAY_BE_OWED = "NOT " + ON_ITS_WAY + " AND NOT " + ENDED;

  private enum State {
    OWED,
    ON_ITS_WAY,
    ENDED
  }

  private record Skip(EntryKey key, RiskySkip.Kind kind) {}

  /**
   * The counts add up to 0 exactly if none is owed. A large one can include some that no longer
   * are.
   */
  static Map<RiskySkip.Kind, Long> countOwed(Tx tx, LocalDate date) {
    Map<RiskySkip.Kind, Long> counts = new EnumMap<>(RiskySkip.Kind.class);
    tx.forEach(
        "SELECT kind, COUNT(*) AS n FROM risky_skip WHERE "
            + Shortfalls.OF_DATE
            + " AND "
            + MAY_BE_OWED
            + " GROUP BY kind",
        row -> Map.entry(row.word("kind", RiskySkip.Kind.class), row.number("n")),
        count -> counts.put(count.getKey(), count.getValue()),
        date);
    if (!counts.isEmpty()) {
      untilOneIsOwed(tx, date, (skip, state) -> counts.merge(skip.kind(), -1L, Long::sum));
    }
    return counts;
  }

  static void forgetEnded(Ledger ledger, LocalDate date) {
    delete(ledger, date, ENDED);
    List<EntryKey> ended = new ArrayList<>();
    var unused =
        ledger.snapshot(
            tx -> {
              untilOneIsOwed(
                  tx,
                  date,
                  (skip, state) -> {
                    if (state == State.ENDED) {
                      ended.add(skip.key());
                    }
                  });
              return ended;
            });
    for (List<EntryKey> some : Lists.partition(ended, ROWS_AT_ONCE)) {
      ledger.change(
          tx ->
              tx.each(
                  "DELETE FROM risky_skip WHERE list_id = ? AND batch = ? AND position = ?",
                  some,
                  key -> Tx.args(key.listId(), key.batch(), key.position())));
    }
  }

  /** A skip whose debt is still on its way is no problem yet, so nobody can have seen it as one. */
  static void forgetSeen(Ledger ledger, LocalDate date) {
    delete(ledger, date, "NOT " + ON_ITS_WAY);
  }

  private static void delete(Ledger ledger, LocalDate date, String condition) {
    List<Object[]> batches =
        ledger.read(
            tx ->
                tx.list(
                    "SELECT DISTINCT list_id, batch FROM risky_skip WHERE "
                        + Shortfalls.OF_DATE
                        + " AND "
                        + condition,
                    row -> new Object[] {row.number("list_id"), row.integer("batch")},
                    date));
    for (List<Object[]> some : Lists.partition(batches, BATCHES_AT_ONCE)) {
      ledger.change(
          tx ->
              some.forEach(
                  batch ->
                      tx.update(
                          "DELETE FROM risky_skip WHERE list_id = ? AND batch = ? AND " + condition,
                          batch)));
    }
  }

  /** Reads pages until one has a skip that is owed, and hands over the others that it has read. */
  private static void untilOneIsOwed(Tx tx, LocalDate date, BiConsumer<Skip, State> notOwed) {
    List<Long> lists =
        tx.list(
            "SELECT id FROM list WHERE collection_date = ? AND stored_at IS NOT NULL ORDER BY id",
            row -> row.number("id"),
            date);
    int owed = 0;
    int read = 0;
    for (long listId : lists) {
      EntryKey last = new EntryKey(listId, 0, 0);
      for (List<Skip> page = pageAfter(tx, last); !page.isEmpty(); page = pageAfter(tx, last)) {
        for (Skip skip : page) {
          State state = stateOf(tx, skip.key());
          if (state == State.OWED) {
            owed++;
          } else {
            notOwed.accept(skip, state);
          }
          last = skip.key();
        }
        read += page.size();
        if (owed > 0 && read >= ROWS_AT_ONCE) {
          return;
        }
      }
    }
  }

  private static List<Skip> pageAfter(Tx tx, EntryKey last) {
    return tx.list(
        "SELECT * FROM risky_skip WHERE list_id = ? AND (batch, position) > (?, ?) AND "
            + MAY_BE_OWED
            + " ORDER BY batch, position LIMIT "
            + ROWS_AT_ONCE,
        row -> new Skip(row.entryKey(), row.word("kind", RiskySkip.Kind.class)),
        last.listId(),
        last.batch(),
        last.position());
  }

  private static State stateOf(Tx tx, EntryKey key) {
    if (DebtHistory.hasTooManyWithoutReference(tx, key)) {
      return State.OWED;
    }
    DebtHistory debt = DebtHistory.of(tx, key);
    Set<Outcome> copies = debt.outcomesOfCopiesAfter(key);
    // A copy that was left out in its turn is followed up by itself.
    if (debt.collected(debt.followsReturn(key)).isPresent()
        || !Collections.disjoint(
            copies, Set.of(Outcome.REJECTED, Outcome.INVALID, Outcome.SKIPPED))) {
      return State.ENDED;
    }
    return debt.isOpen() ? State.ON_ITS_WAY : State.OWED;
  }

  private RiskySkips() {}
}
