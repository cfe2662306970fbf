package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import winnow.ledger.RetryPolicy;
import winnow.ledger.db.Sql;
import winnow.ledger.db.Tx;
import winnow.ledger.store.Failure;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;
import winnow.workflows.format.Text;

/**
 * What follows for debts from a transaction's changes: holds, retries, overpayments and the event
 * {@code debts.changed}. Most of it waits for the end of the transaction, and so sees each debt
 * once.
 */
public final class DebtChanges implements Runnable {
  /** The entries that this transaction has changed, or whose call it has. */
  private static final String CHANGED = "(e.version = :version OR t.version = :version)";

  private static final String UNRETURNED =
      "%1$s.outcome = 'collected' AND %1$s.bank IS DISTINCT FROM 'returned'";

  /**
   * The entries from whose change something may follow: those of a debt with a planned retry, a
   * withdrawal or a noted import, and a charge that may be a second one. The claim of an entry that
   * is no copy found no other charge, and any that has turned up since has contradicted its own
   * batch.
   */
  private static final String MATTERS =
      "("
          + Sql.exists(
              "debt d WHERE d.reference = e.reference AND (d.withdrawn_by IS NOT NULL OR d.import_noted > 0"
                  + " OR (d.retry IN ('planned', 'paused') AND d.version <> :version))")
          + " OR ("
          + UNRETURNED.formatted("e")
          + " AND (e.version = :version OR e.follows_list IS NOT NULL)"
          + " AND CASE WHEN e.reference IS NULL THEN "
          + DebtEntries.HAS_OTHERS
          + " ELSE "
          + Sql.exists(
              "entry o WHERE o.reference = e.reference AND o.list_id + 0 <> e.list_id AND "
                  + UNRETURNED.formatted("o"))
          + " OR "
          + Sql.exists("purged_try p WHERE p.reference = e.reference")
          + " END))";

  /** What {@link RetryPlans#review} does to a paid debt, for all the retries of a batch at once. */
  private static final String END_PAID_PLANS =
      "UPDATE debt SET retry = 'over', version = :version WHERE retry || '' IN ('planned', 'paused') AND reference IN"
          + " (SELECT reference FROM entry e WHERE list_id = :list AND batch = :batch AND follows_list + 0 > 0 AND "
          + UNRETURNED.formatted("e")
          + ")";

  /** An entry that was left out when its list was stored is announced when its batch finishes. */
  private static final String TO_ANNOUNCE =
      "e.reference || '' IS NOT NULL AND CASE WHEN e.outcome = 'pending' THEN "
          + CHANGED
          + " AND "
          + DebtEntries.HAS_HISTORY
          + " ELSE "
          + CHANGED
          + " OR (e.version IS NULL AND e.outcome = 'invalid' AND NOT "
          + Sql.exists(
              "debt d WHERE d.reference = e.reference AND substr(d.announced, 1, 7) <> 'unknown'")
          + ") END";

  private record Batch(long listId, int number) {}

  private final Tx tx;
  private final DebtEvents events;
  private final Set<Batch> batches = new LinkedHashSet<>();
  private final Set<String> references = new LinkedHashSet<>();

  private DebtChanges(Tx tx) {
    this.tx = tx;
    this.events = new DebtEvents(tx);
  }

  private static DebtChanges of(Tx tx) {
    return tx.lastStep(DebtChanges.class, DebtChanges::new);
  }

  /** For a batch whose entries or attempt this transaction changes. */
  public static void inBatch(Tx tx, long listId, int batch) {
    of(tx).batches.add(new Batch(listId, batch));
  }

  /** For a batch of an import that this transaction makes count. */
  public static void imported(Tx tx, long listId, int batch) {
    tx.update(
        "UPDATE attempt SET version = ? WHERE list_id = ? AND batch = ?",
        tx.version(),
        listId,
        batch);
    inBatch(tx, listId, batch);
  }

  /**
   * Puts users on hold and plans retries. That is done at once, since events show a retry's day.
   */
  public static void failed(Tx tx, List<Failure> failures) {
    RetryPolicy policy = tx.policy().retries();
    List<Failure> holding =
        failures.stream().filter(failure -> policy.holdsOn(failure.code())).toList();
    tx.each(
        "INSERT INTO user_hold (user_key, held_by, held_at) SELECT user_key, ?, ? FROM entry WHERE list_id = ? AND batch = ? AND position = ?"
            + " AND (outcome = 'rejected' OR bank = 'returned') ON CONFLICT DO NOTHING",
        holding,
        failure ->
            Tx.args(
                "Winnow, after " + Text.line(requireNonNull(failure.code()), 80),
                tx.now(),
                failure.entry().listId(),
                failure.entry().batch(),
                failure.entry().position()));
    if (policy.isOn() && !failures.isEmpty()) {
      Map<String, DebtRow> rows = new HashMap<>();
      for (Debts.Found found :
          new Debts(tx).at(failures.stream().map(Failure::entry).distinct().toList())) {
        if (found.entry().entry().reference() != null) {
          var unused =
              change(
                  tx, found.debt(), debt -> RetryPlans.plan(tx, debt, found.entry().key()), rows);
        }
      }
      DebtRow.save(tx, rows);
    }
  }

  /** Changes debts that have a reference, and returns them as they then are. */
  public static List<Debt> apply(Tx tx, List<Debt> debts, UnaryOperator<Debt> change) {
    Map<String, DebtRow> rows = new HashMap<>();
    List<Debt> changed = debts.stream().map(debt -> change(tx, debt, change, rows)).toList();
    DebtRow.save(tx, rows);
    if (of(tx).events.areWanted()) {
      of(tx).references.addAll(rows.keySet());
    }
    return changed;
  }

  private static Debt change(
      Tx tx, Debt debt, UnaryOperator<Debt> change, Map<String, DebtRow> rows) {
    Debt changed = RetryPlans.review(tx, change.apply(debt));
    if (changed.row().equals(debt.row())) {
      return debt;
    }
    DebtRow row = changed.row().withVersion(tx.version());
    rows.put(requireNonNull(debt.reference()), row);
    return changed.with(row);
  }

  /**
   * Notes that these references were imported while Winnow's own charge of each stood. Returns
   * whether that is news.
   */
  public static boolean noteImport(Tx tx, List<String> references) {
    List<Debt> debts =
        new Debts(tx).of(references).stream().filter(DebtChanges::hasOnlyOwnCharge).toList();
    apply(tx, debts, debt -> debt.with(debt.row().withImportNoted(tx.version())))
        .forEach(debt -> notePaidAnotherWay(tx, debt));
    return !debts.isEmpty();
  }

  private static boolean hasOnlyOwnCharge(Debt debt) {
    Try last = debt.lastTry();
    // The charge may have come back since the import found it.
    return last != null
        && (debt.isPaid() || last.result() == Try.Result.RETURNED)
        && debt.newestTry(one -> one.stands() && one.kind() == ListKind.IMPORT) == null
        && !debt.hasNotedImport();
  }

  private static void notePaidAnotherWay(Tx tx, Debt debt) {
    if (SendRule.mayBePaidAnotherWay(debt)) {
      ShortfallRow.note(tx, requireNonNull(debt.lastTry()).key(), ShortfallCause.PAID_ANOTHER_WAY);
    }
  }

  @Override
  public void run() {
    for (Batch batch : batches) {
      tx.update(
          END_PAID_PLANS,
          Map.of("version", tx.version(), "list", batch.listId(), "batch", batch.number()));
      List<Debt> debts = new ArrayList<>();
      new Debts(tx)
          .forEachIn(
              batch.listId(),
              batch.number(),
              events.areWanted()
                  ? "((" + CHANGED + " AND " + MATTERS + ") OR (" + TO_ANNOUNCE + "))"
                  : CHANGED + " AND " + MATTERS,
              Map.of("version", tx.version()),
              found -> {
                if (found.entry().result() == Try.Result.RETURNED) {
                  notePaidAnotherWay(tx, found.debt());
                }
                debts.add(found.debt());
              });
      finish(debts);
    }
    for (List<String> some : Iterables.partition(references, Debts.AT_ONCE)) {
      finish(new Debts(tx).of(some));
    }
    events.raise();
  }

  private void finish(List<Debt> debts) {
    Map<String, DebtRow> rows = new HashMap<>();
    Set<String> seen = new HashSet<>();
    for (Debt debt : debts) {
      Overpayments.noteIfOverpaid(tx, debt);
      String reference = debt.reference();
      if (reference != null && seen.add(reference)) {
        events
            .announce(change(tx, debt, UnaryOperator.identity(), rows))
            .ifPresent(row -> rows.put(reference, row));
      }
    }
    DebtRow.save(tx, rows);
  }
}
