package winnow.ledger.debt;

import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.AccountData;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.Money;
import winnow.entry.References;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.workflows.DebtView;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** Gives debts the form in which services and people see them. It is fit for workflow history. */
public final class DebtViews {
  private static final int LONGEST_CODE = 200;

  private final Tx tx;
  private long leastVersion = -1;

  public DebtViews(Tx tx) {
    this.tx = tx;
  }

  /** One for each reference, in their order. It waits for no writer. */
  public static List<DebtView> of(Ledger ledger, List<String> references) {
    return ledger.snapshot(
        tx ->
            new Debts(tx)
                .of(references.stream().map(References::keyOf).toList()).stream()
                    .map(new DebtViews(tx)::of)
                    .toList());
  }

  /** For a purge or a restore, after which a debt's entries no longer show its newest change. */
  public static void raiseAllVersions(Tx tx) {
    tx.update("UPDATE control SET least_version = ?", tx.version());
  }

  public DebtView of(Debt debt) {
    Try charge = debt.charge();
    Details details = debt.details();
    Entry entry =
        charge != null && charge.entry() != null
            ? charge.entry().entry()
            : details == null ? null : details.entry();
    EntryAmount amount = debt.amount();
    RetryPlan retry = debt.plannedRetry();
    return new DebtView(
        debt.reference() == null || entry == null
            ? debt.reference()
            : entry.asObject().path("reference").asText(debt.reference()),
        entry == null ? null : entry.userId(),
        debt.state(),
        amount instanceof Money money ? money.amount().toPlainString() : null,
        amount.currency(),
        debt.tries().size(),
        code(debt),
        retry == null ? null : retry.retryOn(),
        why(debt),
        version(debt));
  }

  private static @Nullable String code(Debt debt) {
    Try failure = debt.lastFailure();
    return failure == null || failure.code() == null ? null : blanked(debt, failure.code());
  }

  private static String blanked(Debt debt, String text) {
    return Text.line(
        AccountData.blank(text, debt.entries().stream().map(DebtEntry::entry).toList()),
        LONGEST_CODE);
  }

  private long version(Debt debt) {
    if (leastVersion < 0) {
      leastVersion = tx.count("SELECT least_version FROM control");
    }
    return debt.entries().stream()
        .mapToLong(DebtEntry::version)
        .reduce(Math.max(leastVersion, debt.row().version()), Math::max);
  }

  /** Why an owed debt will not be sent by itself. Null if it will be, or is not owed. */
  public @Nullable String why(Debt debt) {
    if (!debt.state().isOwed()
        || debt.has(
            entry ->
                entry.isOpen()
                    && SendRule.atTheClaim(
                            tx, new Debts.Found(entry, debt), entry.onHoldBy() != null)
                        == null)) {
      return null;
    }
    Obstacle obstacle = SendRule.forEveryList(debt, debt.onHoldBy() != null);
    obstacle = obstacle != null ? obstacle : SendRule.needsPerson(debt);
    obstacle =
        obstacle != null
            ? obstacle
            : SendRule.ofDetails(tx, debt, debt.details(), Way.RECOLLECT_NAMED);
    if (obstacle != null) {
      return obstacle == Obstacle.ON_HOLD ? "Its user is on hold." : sentence(obstacle.reason());
    } else if (debt.plannedRetry() != null) {
      return null;
    } else if (debt.lastTry() != null) {
      return debt.row().retry() == null
          ? "No retry is planned for it."
          : "No further retry is planned for it.";
    }
    DebtEntry last = debt.lastLeftOut();
    return "Its last entry was "
        + last.outcome().word()
        + " ("
        + (last.outcome() == Outcome.INVALID
            ? blanked(debt, String.valueOf(last.reason()))
            : last.reason())
        + "), and no list has it now.";
  }

  private static String sentence(String reason) {
    return Character.toUpperCase(reason.charAt(0)) + reason.substring(1) + ".";
  }
}
