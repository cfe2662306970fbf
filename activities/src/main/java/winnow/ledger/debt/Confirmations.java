package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import java.util.Map;
import winnow.entry.EntryKey;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;

/** Records what the source says of debts that are about to be sent again. */
public final class Confirmations {
  /**
   * Notes that the source has listed a returned debt again, or any other debt. From then on it is
   * believed when it leaves one out.
   */
  public static void noteConfirmed(Tx tx, boolean returned) {
    tx.update("UPDATE control SET " + column(returned) + " = TRUE");
    ShortfallRow.forgetAll(tx, unlisted(returned));
  }

  public static boolean hasConfirmed(Tx tx, boolean returned) {
    return tx.exists("SELECT 1 FROM control WHERE " + column(returned));
  }

  private static String column(boolean returned) {
    return returned ? "source_confirmed_returned" : "source_confirmed_others";
  }

  private static ShortfallCause unlisted(boolean returned) {
    return returned ? ShortfallCause.UNLISTED_RETURNED : ShortfallCause.UNLISTED;
  }

  /** For a worker whose source no longer confirms debts: what it did not list stops counting. */
  public static void forgetUnlisted(Ledger ledger) {
    if (ledger.read(tx -> tx.exists("SELECT 1 FROM debt WHERE NOT listed"))) {
      ledger.change(
          tx ->
              tx.update(
                  "UPDATE debt SET listed = TRUE, version = ? WHERE NOT listed", tx.version()));
    }
  }

  /** {@code answers} are by reference. */
  public static void record(Tx tx, Map<String, SourceAnswer> answers) {
    var unused =
        DebtChanges.apply(
            tx,
            new Debts(tx).of(answers.keySet()),
            debt -> {
              Debt asked = debt.with(requireNonNull(answers.get(debt.reference())));
              noteShortfall(tx, debt, asked);
              return asked;
            });
  }

  /** Only a change is noted, so that an acknowledged shortfall does not come back each day. */
  private static void noteShortfall(Tx tx, Debt before, Debt after) {
    Details was = before.details();
    Details now = after.details();
    if (was == null || now == null) {
      return;
    }
    Try last = after.lastTry();
    EntryKey entry =
        last != null && last.entry() != null ? last.key() : requireNonNull(after.listing()).key();
    if (now.unlisted() && !was.unlisted() && !hasConfirmed(tx, after.wasEverReturned())) {
      ShortfallRow.note(tx, entry, unlisted(after.wasEverReturned()));
    } else if (!now.unlisted()
        && now.problem() != null
        && (was.problem() == null || was.unlisted())) {
      ShortfallRow.note(tx, entry, ShortfallCause.INVALID_AT_SOURCE);
    }
  }

  private Confirmations() {}
}
