package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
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

  public static boolean exist(Tx tx, String reference) {
    return tx.exists("SELECT 1 FROM purged_try WHERE reference = ?", reference);
  }

  /** For a batch whose entries this transaction is about to delete. */
  public static void keep(Tx tx, long listId, int batch) {
    Map<Try, String> kept = new LinkedHashMap<>();
    Set<String> forgotten = new HashSet<>();
    Map<String, DebtRow> rows = new HashMap<>();
    new Debts(tx)
        .forEachIn(
            listId,
            batch,
            "e.reference || '' IS NOT NULL",
            Map.of(),
            found -> {
              Debt debt = found.debt();
              String reference = requireNonNull(debt.reference());
              Try own = found.entry().asTry();
              SourceAnswer answer = debt.row().answer();
              if (!outlivesPurge(debt)) {
                forgotten.add(reference);
                rows.put(reference, DebtRow.NONE);
                return;
              }
              if (own != null) {
                kept.put(own, reference);
              }
              if (answer != null && answer.about() == listId) {
                rows.put(reference, debt.row().withAnswer(null));
              }
            });
    tx.each(
        "DELETE FROM purged_try WHERE reference = ?", forgotten, reference -> Tx.args(reference));
    tx.each(
        "INSERT INTO purged_try VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
        kept.entrySet(),
        keep -> {
          Try one = keep.getKey();
          String code = one.code() == null ? "" : one.code().strip();
          return Tx.args(
              keep.getValue(),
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
