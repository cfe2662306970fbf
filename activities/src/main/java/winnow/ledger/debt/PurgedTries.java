package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ListKind;

/**
 * What a purge keeps of a debt with a reference, so that it is never collected twice or tried too
 * often: its tries and its withdrawal, without its user.
 */
public final class PurgedTries {
  /**
   * A provider's own words may name the customer, so only a reason that looks like a code stays.
   */
  private static final Pattern CODE = Pattern.compile("[A-Za-z0-9]{1,4}");

  static Map<String, List<Try>> read(Tx tx, Collection<String> references) {
    Map<String, List<Try>> tries = new HashMap<>();
    tx.forEach(
        "SELECT * FROM purged_try WHERE reference IN (:references)",
        row ->
            Map.entry(
                row.text("reference"),
                new Try(
                    row.entryKey(),
                    row.word("result", Try.Result.class),
                    row.textOrNull("code"),
                    row.word("kind", ListKind.class),
                    row.text("workflow_id"),
                    row.time("sent_at"),
                    row.number("version"),
                    row.date("due_date"),
                    row.amount(),
                    null)),
        found ->
            tries
                .computeIfAbsent(found.getKey(), unused -> new ArrayList<>())
                .add(found.getValue()),
        Map.of("references", references));
    return tries;
  }

  /** The first date that no purge has reached. Empty if there has been none. */
  public static Optional<LocalDate> purgedBefore(Tx tx) {
    return tx.find(
        "SELECT purged_before FROM control WHERE purged_before IS NOT NULL",
        row -> row.date("purged_before"));
  }

  public static boolean exist(Tx tx, String reference) {
    return tx.exists("SELECT 1 FROM purged_try WHERE reference = ?", reference);
  }

  /** For a batch whose entries this transaction is about to delete. */
  public static void keep(Tx tx, long listId, int batch) {
    tx.update(
        "DELETE FROM shortfall WHERE list_id = ? AND batch = ? AND closed IN ('seen', 'withdrawn')",
        listId,
        batch);
    List<Map.Entry<String, Try>> kept = new ArrayList<>();
    Set<String> forgotten = new HashSet<>();
    Map<String, DebtRow> rows = new HashMap<>();
    new Debts(tx)
        .forEachIn(
            listId,
            batch,
            "e.reference || '' IS NOT NULL AND NOT " + DebtEntries.IS_A_REPEAT,
            Map.of(),
            found -> {
              Debt debt = found.debt();
              String reference = requireNonNull(debt.reference());
              Try own = found.entry().asTry();

              Unblocked.beforePurge(tx, found);
              if (!outlivesPurge(debt)) {
                forgotten.add(reference);
                rows.put(reference, DebtRow.NONE);
                return;
              }
              if (own != null) {
                kept.add(Map.entry(reference, own));
              }
              DebtRow row = rowAfterPurge(debt, listId);
              if (!row.equals(debt.row())) {
                rows.put(reference, row);
              }
            });
    tx.each(
        "DELETE FROM purged_try WHERE reference = ?", forgotten, reference -> Tx.args(reference));
    tx.each(
        "INSERT INTO purged_try VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        kept,
        keep -> {
          Try one = keep.getValue();
          String code = one.code() == null ? "" : one.code().strip();
          return Tx.args(
              keep.getKey(),
              listId,
              batch,
              one.key().position(),
              one.result(),
              CODE.matcher(code).matches() ? code : null,
              one.kind(),
              one.workflowId(),
              one.sentAt(),
              one.version(),
              one.dueDate(),
              one.amount().storedAmount(),
              one.amount().currency());
        });
    DebtRow.save(tx, rows);

    DebtViews.raiseAllVersions(tx);
  }

  /**
   * While it has an entry that could be sent again, the source must still be asked, and its details
   * stay current.
   */
  private static DebtRow rowAfterPurge(Debt debt, long listId) {
    if (!debt.has(entry -> !entry.list().purged())) {
      return debt.row().afterPurge(null, null);
    }
    Debt.Daily daily = debt.daily();
    Debt.Daily purged =
        daily != null && daily.listId() == listId
            ? new Debt.Daily(listId, 0, daily.dueDate())
            : debt.row().purgedDaily();
    DebtEntry listing = requireNonNull(debt.listing());
    Details details = requireNonNull(debt.details());
    if (listing.key().listId() != listId || !listing.isListing()) {
      return debt.row().afterPurge(purged, debt.row().answer());
    }
    return debt.row()
        .afterPurge(
            purged,
            new SourceAnswer(
                daily == null ? 0 : daily.listId(),
                listing.dueDate(),
                !details.unlisted(),
                details.entry(),
                details.problem()));
  }

  private static boolean outlivesPurge(Debt debt) {
    return debt.isPaid()
        || debt.wasEverReturned()
        || debt.isWithdrawn()
        || debt.row().retry() != null
        || SendRule.needsPerson(debt) != null
        || debt.has(entry -> !entry.list().purged());
  }

  private PurgedTries() {}
}
