package winnow.ledger.debt;

import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;
import winnow.workflows.DebtState;
import winnow.workflows.Outcome;

/** Promise 5: when leaving an entry out is a shortfall, and when that shortfall is over. */
public final class ShortfallRule {
  /** A reference that comes again after this long may be a new debt, such as next month's. */
  private static final int DAYS_TO_REUSE = 7;

  /** Where a noted shortfall stands now. */
  public enum Standing {
    OWED,
    /** An entry of its debt has yet to be sent, so it is no problem yet. */
    ON_ITS_WAY,
    /** Ended, unless the withdrawal is undone. */
    WITHDRAWN,
    ENDED
  }

  /** What skipping the entry for this obstacle may cost. Null if it costs nothing. */
  public static @Nullable ShortfallCause ofSkip(Debts.Found found, Obstacle obstacle) {
    DebtEntry own = found.entry();
    Debt debt = found.debt();
    if (obstacle == Obstacle.SENDING) {
      return ShortfallCause.UNCONFIRMED;
    } else if (own.lineage() != null) {
      if (obstacle == Obstacle.DETAILS_CHANGED && own.list().kind() == ListKind.RECOLLECT) {
        return ShortfallCause.DETAILS_CHANGED;
      }
      return obstacle == Obstacle.PURGED || obstacle == Obstacle.TOO_MANY
          ? ShortfallCause.OTHER_DEBT
          : null;
    }
    Try tried = debt.isPaid() ? debt.charge() : debt.lastTry();
    // No later list will send such a debt either.
    boolean over =
        debt.isPaid()
            || debt.wasEverReturned()
            || obstacle == Obstacle.RETRIES_OVER
            || SendRule.needsPerson(debt) != null;
    if (over
        && tried != null
        && tried.hasOtherMoneyThan(own.entry())
        && debt.plannedRetry() == null) {
      return ShortfallCause.OTHER_AMOUNT;
    }
    return debt.reference() != null && (over || debt.isWithdrawn()) && comesAgainLate(own, debt)
        ? ShortfallCause.REUSED
        : null;
  }

  private static boolean comesAgainLate(DebtEntry own, Debt debt) {
    return Stream.concat(
            debt.entries().stream()
                .filter(
                    other -> other.isListing() && DebtEntry.OLDEST_FIRST.compare(other, own) < 0)
                .map(DebtEntry::dueDate),
            debt.tries().stream()
                .filter(one -> one.entry() == null && one.kind() != ListKind.IMPORT)
                .map(Try::dueDate))
        .max(Comparator.naturalOrder())
        .filter(previous -> !own.dueDate().isBefore(previous.plusDays(DAYS_TO_REUSE)))
        .isPresent();
  }

  public static Standing of(ShortfallRow row, Debts.Found found) {
    Debt debt = found.debt();
    Entry entry = found.entry().entry();
    Try charge = debt.charge();
    Details details = debt.details();
    DebtRow.Withdrawal withdrawal = debt.row().withdrawal();
    boolean ended =
        switch (row.cause()) {
          // An earlier charge, or one of another or a purged user, does not answer this entry.
          case INVALID ->
              debt.state() == DebtState.WITHDRAWN
                  || debt.newestTry(
                          one ->
                              isSince(row, one)
                                  && one.entry() != null
                                  && !one.hasOtherUserThan(entry))
                      != null;
          case OTHER_AMOUNT ->
              charge != null
                  ? !charge.hasOtherMoneyThan(entry) || (charge.isCopy() && isSince(row, charge))
                  : debt.isWithdrawn()
                      || debt.newestTry(
                              one ->
                                  isSince(row, one)
                                      && (one.isCopy() || !one.hasOtherMoneyThan(entry)))
                          != null;
          case REUSED ->
              debt.newestTry(one -> isSince(row, one)) != null
                  || (charge == null && withdrawal != null && withdrawal.version() > row.version());
          case UNLISTED, UNLISTED_RETURNED ->
              wasDealtWith(row, debt) || details == null || !details.unlisted();
          case INVALID_AT_SOURCE ->
              wasDealtWith(row, debt)
                  || details == null
                  || details.problem() == null
                  || details.unlisted();
          case OTHER_DEBT,
              UNCONFIRMED,
              DETAILS_CHANGED,
              UNBLOCKED,
              PAID_ANOTHER_WAY,
              RETRY_EXPIRED,
              RETRY_CHANGED,
              RETRY_NOT_SENT,
              RETRY_ADOPTED ->
              wasDealtWith(row, debt);
        };
    if (ended) {
      return debt.state() == DebtState.WITHDRAWN ? Standing.WITHDRAWN : Standing.ENDED;
    }
    boolean mayEndIt =
        !debt.isPaid()
            && debt.has(
                other ->
                    other.isOpen()
                        && (row.cause() != ShortfallCause.INVALID
                            || other.entry().userKey().equals(entry.userKey())));
    return mayEndIt ? Standing.ON_ITS_WAY : Standing.OWED;
  }

  /** Whether the debt is paid or withdrawn, or has been sent since the shortfall was noted. */
  private static boolean wasDealtWith(ShortfallRow row, Debt debt) {
    // The rejection of the call that an entry was skipped for is no answer to that entry.
    boolean skip =
        row.cause() == ShortfallCause.OTHER_DEBT || row.cause() == ShortfallCause.UNCONFIRMED;
    return debt.isPaid()
        || debt.isWithdrawn()
        || debt.newestTry(
                one ->
                    isSince(row, one)
                        && (!skip || one.isCopy() || one.result() != Try.Result.REJECTED))
            != null
        // A copy that was left out in its turn has a shortfall of its own, if it needs one.
        || (skip
            && debt.has(
                copy ->
                    copy.lineage() != null
                        && copy.key().listId() > row.entry().listId()
                        && (copy.outcome() == Outcome.INVALID
                            || copy.outcome() == Outcome.SKIPPED)));
  }

  /** Rows and calls of ledger format 2 have the version 0. */
  private static boolean isSince(ShortfallRow row, Try tried) {
    return (row.version() == 0 && tried.version() == 0)
        ? tried.key().listId() > row.entry().listId()
        : tried.version() > row.version();
  }

  /**
   * Whether the entry that one was skipped for is still charged or in a call, and so would keep it
   * out again.
   */
  public static boolean wouldBeSkippedAgain(Debts debts, ShortfallRow row) {
    return row.skippedFor() != null
        && debts
            .at(row.skippedFor())
            .map(Debts.Found::entry)
            .filter(
                other ->
                    other.mayBeCharged()
                        || Optional.ofNullable(other.asTry()).filter(Try::stands).isPresent())
            .isPresent();
  }

  private ShortfallRule() {}
}
