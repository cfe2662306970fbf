package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;
import winnow.workflows.advice.Action;
import winnow.workflows.format.Text;

/**
 * The debts that were skipped for a hold, a withdrawal or a bank line that has now ended, and that
 * nothing will send by itself. Each becomes a shortfall.
 *
 * @param references the first of them
 * @param purged how many more there are, which a purge has removed
 */
public record Unblocked(long count, List<String> references, long purged) {
  public static final Unblocked NONE = new Unblocked(0, List.of(), 0);
  private static final int MOST_NAMED = 50;

  /** For users whose hold this transaction has ended. */
  public static Unblocked afterRelease(Tx tx, List<String> userKeys) {
    List<String> dates =
        tx.list(
            "SELECT DISTINCT collection_date FROM batch_now WHERE skipped > 0",
            row -> row.text("collection_date"));
    Set<String> references = new LinkedHashSet<>();
    for (String date : dates) {
      for (List<String> some : Lists.partition(userKeys, Debts.AT_ONCE)) {
        tx.forEach(
            "SELECT reference FROM entry WHERE collection_date || user_key IN (:keys) AND outcome = 'skipped' AND reference || '' IS NOT NULL",
            row -> row.text("reference"),
            references::add,
            Map.of("keys", some.stream().map(user -> date + user).toList()));
      }
    }
    long purged = userKeys.stream().mapToLong(user -> ShortfallRow.release(tx, user)).sum();
    return after(tx, references).plus(new Unblocked(0, List.of(), purged));
  }

  /** Once a debt's last entry is purged, the release of its user could no longer find it. */
  static void beforePurge(Tx tx, Debts.Found found) {
    DebtEntry entry = found.entry();
    if (entry.wasBlocked()
        && entry.onHoldBy() != null
        && found.debt().state().isOwed()
        && !found.debt().has(other -> other.key().listId() != entry.key().listId())) {
      ShortfallRow.noteForRelease(tx, entry.key(), entry.entry().userKey());
    }
  }

  /** For debts whose withdrawal, hold or bank line this transaction has ended. */
  public static Unblocked after(Tx tx, Collection<String> references) {
    Unblocked all = NONE;
    for (List<String> some : Iterables.partition(new LinkedHashSet<>(references), Debts.AT_ONCE)) {
      for (Debt debt : new Debts(tx).of(some)) {
        if (!debt.isWithdrawn()) {
          ShortfallRow.reopen(tx, debt.entries().stream().map(DebtEntry::key).toList());
        }
        if (note(tx, debt)
            && !debt.has(DebtEntry::isOpen)
            && SendRule.ofDetails(tx, debt, debt.details(), Way.RECOLLECT_NAMED) == null) {
          all = all.plus(new Unblocked(1, List.of(requireNonNull(debt.reference())), 0));
        }
      }
    }
    return all;
  }

  /** A debt that is still blocked for another cause is noted when that one ends. */
  private static boolean note(Tx tx, Debt debt) {
    if (!debt.state().isOwed()
        || debt.plannedRetry() != null
        || SendRule.forEveryList(debt, debt.onHoldBy() != null) != null) {
      return false;
    }
    Try last = debt.lastTry();
    // The newest skip since its last try, so that the shortfall is on the latest date.
    Optional<DebtEntry> skipped =
        Lists.reverse(debt.entries()).stream()
            .filter(
                entry -> entry.wasBlocked() && (last == null || entry.version() >= last.version()))
            .findFirst();
    skipped.ifPresent(entry -> ShortfallRow.note(tx, entry.key(), ShortfallCause.UNBLOCKED));
    return skipped.isPresent();
  }

  public Unblocked plus(Unblocked other) {
    return new Unblocked(
        count + other.count,
        Stream.concat(references.stream(), other.references.stream()).limit(MOST_NAMED).toList(),
        purged + other.purged);
  }

  /** What to add to the answer of the act, starting with a space. Empty if there are none. */
  public String advice() {
    return adviceToSend()
        + (purged == 0
            ? ""
            : " Skipped meanwhile and then purged, and now a shortfall: "
                + Text.count(purged, "debt")
                + ". Billing must list again whatever is still owed.");
  }

  private String adviceToSend() {
    if (count == 0) {
      return "";
    }
    return " Skipped meanwhile, still owed and now a shortfall: "
        + Text.count(count, "debt")
        + ". To send "
        + (count > references.size()
            ? "the first " + references.size() + " (`winnow status` follows the rest)"
            : count == 1 ? "it" : "them")
        + ": "
        + Action.recollect(references).command();
  }
}
