package winnow.ledger.report;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.ledger.store.DebtHistory;

/**
 * Finds each selected debt that has not been paid, once, however many entries it has.
 *
 * <p>The database sorts a date's entries so that those of one debt come side by side. Only a debt
 * that may have entries on other dates needs a query of its own.
 */
final class UnpaidDebts {
  private static final String OTHER_ENTRY = "(o.list_id <> e.list_id OR o.position <> e.position)";

  /**
   * Whether another entry of its reference has paid or corrected it. It spares most debts their own
   * query. It reads few rows, since a broken source can give a million entries one reference.
   */
  private static final String ENDED_BY_REFERENCE =
      """
      (e.outcome = 'skipped' AND EXISTS (SELECT 1 FROM debt d WHERE d.reference = e.reference AND NOT d.returned)) OR EXISTS (
        SELECT 1 FROM (SELECT * FROM entry same WHERE same.reference = e.reference LIMIT 20) o
        WHERE o.user_key = e.user_key AND CASE WHEN e.outcome = 'invalid'
          THEN o.list_id > e.list_id AND (o.outcome = 'collected' OR (o.outcome <> 'invalid' AND o.collection_date = e.collection_date))
          ELSE o.outcome = 'collected' AND o.bank IS DISTINCT FROM 'returned' AND e.amount IS DISTINCT FROM ''
            AND o.amount IS NOT DISTINCT FROM e.amount AND o.currency IS NOT DISTINCT FROM e.currency END
        AND EXISTS (SELECT 1 FROM list WHERE id = o.list_id AND stored_at IS NOT NULL))
      """;

  /** PostgreSQL is silent while it sorts, and a long silence is taken for a dead connection. */
  private static final int SORTED_AT_ONCE = 10_000;

  private static final String DAY_AND_USER = "collection_date || user_key";

  /** A paid entry is read only if its user has another that day, which it may have paid too. */
  private static final String OF_SOME_USERS =
      """
      SELECT %s,
        CASE WHEN e.outcome = 'invalid' AND e.follows_list IS NULL THEN FALSE
          WHEN e.reference IS NOT NULL THEN EXISTS (SELECT 1 FROM entry o WHERE o.reference = e.reference AND %s)
          ELSE e.follows_list IS NOT NULL OR EXISTS (SELECT 1 FROM entry o
            WHERE o.follows_list = e.list_id AND o.follows_batch = e.batch AND o.follows_position = e.position) END AS related
      FROM (%%s) e %s
      AND e.collection_date = ? AND CASE
        WHEN e.outcome = 'collected' AND e.bank IS DISTINCT FROM 'returned' THEN EXISTS (SELECT 1 FROM entry o
          WHERE o.collection_date || o.user_key = e.collection_date || e.user_key AND %2$s)
        ELSE e.reference IS NULL OR NOT (%s) END
      ORDER BY e.user_key, e.outcome = 'invalid', e.reference, e.amount, e.currency,
        CASE WHEN e.reference IS NULL THEN e.follows_list END, CASE WHEN e.reference IS NULL THEN e.fields END, e.position, e.list_id
      """
          .formatted(DebtEntry.COLUMNS, OTHER_ENTRY, DebtEntry.JOINS, ENDED_BY_REFERENCE);

  private static final Comparator<DebtEntry> BY_AGE =
      Comparator.comparingLong((DebtEntry entry) -> entry.key().listId())
          .thenComparing(entry -> entry.key().position());

  /**
   * @param copy whether a recollect or a retry made it from an earlier entry
   * @param related whether its debt may have entries that do not come beside it
   */
  private record Sorted(DebtEntry debt, boolean copy, boolean related) {}

  private final Tx tx;
  private final Selection selection;
  private final Consumer<DebtEntry> action;
  private @Nullable Sorted previous;
  private Debt current = new Debt();

  /** The newest list that has a valid entry of the user whose entries are being read. */
  private long newestValidList;

  private UnpaidDebts(Tx tx, Selection selection, Consumer<DebtEntry> action) {
    this.tx = tx;
    this.selection = selection;
    this.action = action;
  }

  /**
   * Hands over, for each debt, the entry that says where it stands now, even one of a later date.
   */
  static void forEach(Tx tx, Selection selection, Consumer<DebtEntry> action) {
    for (LocalDate date :
        tx.list(
            "SELECT DISTINCT collection_date FROM batch_now WHERE "
                + selection.batches()
                + " AND (total > collected OR EXISTS (SELECT 1 FROM bank_sum s WHERE s.list_id = batch_now.list_id"
                + " AND s.batch = batch_now.number AND s.bank = 'returned')) ORDER BY 1",
            row -> row.date("collection_date"),
            selection.args())) {
      new UnpaidDebts(tx, selection, action).read(date);
    }
  }

  /**
   * Walks the index of dates and users. All of a user's entries of the date are sorted together.
   */
  private void read(LocalDate date) {
    record Bound(String key, LocalDate date) {}
    String above = DAY_AND_USER + " >= ?";
    String lower = date.toString();
    while (true) {
      Bound upper =
          tx.find(
                  "SELECT "
                      + DAY_AND_USER
                      + " AS bound, collection_date FROM entry WHERE "
                      + above
                      + " ORDER BY 1 LIMIT 1 OFFSET "
                      + SORTED_AT_ONCE,
                  row -> new Bound(row.text("bound"), row.date("collection_date")),
                  lower)
              .orElse(null);
      // The limit is never reached. It makes the database read this range of the index first.
      String users =
          "SELECT * FROM entry WHERE "
              + above
              + (upper == null ? "" : " AND " + DAY_AND_USER + " <= ?")
              + " ORDER BY "
              + DAY_AND_USER
              + " LIMIT "
              + Long.MAX_VALUE;
      tx.forEach(
          OF_SOME_USERS.formatted(users),
          row ->
              new Sorted(
                  DebtEntry.of(tx, row),
                  row.textOrNull("follows_list") != null,
                  row.flag("related")),
          this::add,
          upper == null ? Tx.args(lower, date) : Tx.args(lower, upper.key(), date));
      if (upper == null || !upper.date().equals(date)) {
        finishDebt();
        return;
      }
      above = DAY_AND_USER + " > ?";
      lower = upper.key();
    }
  }

  private void add(Sorted next) {
    DebtEntry debt = next.debt();
    if (previous == null || !previous.debt().entry().userKey().equals(debt.entry().userKey())) {
      newestValidList = 0;
    }
    if (debt.state() != DebtState.INVALID) {
      newestValidList = Math.max(newestValidList, debt.key().listId());
    } else if (debt.entry().reference() == null && newestValidList > debt.key().listId()) {
      return; // It was corrected and sent again, and that entry is the one reported.
    }
    if (previous != null && !isSameDebt(previous, next)) {
      finishDebt();
    }
    current.add(debt);
    current.related |= next.related();
    previous = next;
  }

  private static boolean isSameDebt(Sorted one, Sorted other) {
    Entry first = one.debt().entry();
    Entry second = other.debt().entry();
    if (first.reference() == null && (one.copy() || other.copy())) {
      return false; // A copy that was given a later due date can look like another debt of that
      // date.
    }
    return first.userKey().equals(second.userKey())
        && Objects.equals(first.reference(), second.reference())
        && (one.debt().state() == DebtState.INVALID) == (other.debt().state() == DebtState.INVALID)
        // Entries with no ID may be anybody's, and only their places tell them apart.
        && (!first.userJson().equals("null") || first.position() == second.position())
        && first.isPlainlySameDebt(second, true);
  }

  private void finishDebt() {
    Debt here = current;
    current = new Debt();
    DebtEntry first = here.firstSelected;
    if (first == null || here.isPaid()) {
      return;
    }
    Debt whole = here.related ? everywhere(first) : here;
    if (!whole.isPaid() && first.equals(whole.firstSelected)) {
      action.accept(requireNonNull(whole.leading));
    }
  }

  private Debt everywhere(DebtEntry given) {
    Debt whole = new Debt();
    Entry entry = given.entry();
    if (entry.reference() == null) {
      for (DebtHistory.Member member : DebtHistory.of(tx, given.key()).members()) {
        EntryKey key = member.key();
        DebtEntry.forEach(
            tx,
            "e.list_id = ? AND e.batch = ? AND e.position = ?",
            whole::add,
            key.listId(),
            key.batch(),
            key.position());
      }
    } else {
      DebtEntry.forEach(
          tx,
          "e.reference = ? AND e.user_key = ? AND (e.outcome <> 'invalid' OR e.follows_list IS NOT NULL)",
          other -> {
            // An import says that the reference was paid another way, whatever amount it gives.
            if (other.imported() || other.entry().isPlainlySameDebt(entry, true)) {
              whole.add(other);
            }
          },
          entry.reference(),
          entry.userKey());
    }
    return whole;
  }

  /** The entries of one debt that have been read so far. */
  private final class Debt {
    private @Nullable DebtEntry leading;

    /** The debt is counted where this entry is read. */
    private @Nullable DebtEntry firstSelected;

    private boolean related;

    void add(DebtEntry entry) {
      if (leading == null
          || Comparator.comparingInt((DebtEntry one) -> one.state().rank())
                  .thenComparing(BY_AGE)
                  .compare(entry, leading)
              > 0) {
        leading = entry;
      }
      if (selection.takes(entry.collectionDate(), entry.chargedOn())
          && (firstSelected == null || BY_AGE.compare(entry, firstSelected) < 0)) {
        firstSelected = entry;
      }
    }

    boolean isPaid() {
      return leading != null && leading.state() == DebtState.PAID;
    }
  }
}
