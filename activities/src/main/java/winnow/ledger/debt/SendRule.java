package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.entry.Money;
import winnow.ledger.RetryPolicy;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ListKind;

/**
 * Promise 6: whether a debt may be sent. A list is chosen by this rule, and each claim applies it
 * again, since a list can wait for days. Each method gives the first obstacle, or null for none.
 */
public final class SendRule {
  private static final int NACHA_LIMIT = 3;

  /** The rule for every kind of list. {@code onHold} is about the user who would be charged. */
  public static @Nullable Obstacle of(Tx tx, Debt debt, Way way, boolean onHold) {
    Obstacle obstacle = forEveryList(debt, onHold);
    if (obstacle == null && way != Way.RECOLLECT_NAMED) {
      obstacle = needsPerson(debt);
    }
    if (obstacle != null) {
      return obstacle;
    }
    return switch (way) {
      case DAILY ->
          debt.row().retry() != null
              ? leftToRetries(debt)
              : debt.wasEverReturned() ? Obstacle.RETURNED : null;
      case BY_HAND -> debt.wasEverReturned() ? Obstacle.RETURNED : null;
      case RETRY -> isDue(tx, debt) ? null : Obstacle.NOT_DUE;
      case RECOLLECT_UNSENT, RECOLLECT_REJECTED, RECOLLECT_RETURNED -> forADate(tx, debt, way);
      case RECOLLECT_NAMED -> forAName(tx, debt);
    };
  }

  static @Nullable Obstacle forEveryList(Debt debt, boolean onHold) {
    if (debt.isPaid()) {
      return Obstacle.PAID;
    } else if (debt.isWithdrawn()) {
      return Obstacle.WITHDRAWN;
    } else if (debt.has(DebtEntry::mayBeCharged)) {
      return Obstacle.SENDING;
    } else if (debt.isInQuestion()) {
      return Obstacle.IN_QUESTION;
    }
    return onHold ? Obstacle.ON_HOLD : null;
  }

  /** Why only a person who names this failed debt may send it again, if that is so. */
  static @Nullable Obstacle needsPerson(Debt debt) {
    Try last = debt.lastTry();
    if (last == null || debt.isPaid()) {
      return null;
    } else if (RetryPolicy.isRefusedByCustomer(last.code())) {
      return Obstacle.STOPPED_BY_CUSTOMER;
    } else if (debt.tries().size() >= NACHA_LIMIT
        && debt.tries().stream().filter(one -> RetryPolicy.isNachaCode(one.code())).count()
            >= NACHA_LIMIT) {
      return Obstacle.TRIED_THREE_TIMES;
    }
    return mayBePaidAnotherWay(debt) ? Obstacle.PAID_ANOTHER_WAY : null;
  }

  /** Whether it was imported while Winnow's own charge stood, and that charge then came back. */
  static boolean mayBePaidAnotherWay(Debt debt) {
    return !debt.isPaid() && debt.hasNotedImport();
  }

  /**
   * Banks limit repeats, so a daily list leaves a debt that has had a retry planned to the retries.
   */
  private static Obstacle leftToRetries(Debt debt) {
    return debt.plannedRetry() != null ? Obstacle.RETRY_PLANNED : Obstacle.RETRIES_OVER;
  }

  private static boolean isDue(Tx tx, Debt debt) {
    RetryPlan plan = debt.plannedRetry();
    return plan != null
        && !tx.now().isBefore(plan.dueAt())
        && tx.now().isBefore(plan.expiresAt())
        && debt.tries().size() < tx.policy().retries().mostTries();
  }

  private static @Nullable Obstacle forADate(Tx tx, Debt debt, Way way) {
    Try last = debt.lastTry();
    boolean rejected = last != null && last.result() == Try.Result.REJECTED;
    if (debt.wasEverReturned()
        && way != Way.RECOLLECT_RETURNED
        && !(way == Way.RECOLLECT_REJECTED && rejected)) {
      return Obstacle.RETURNED;
    } else if (last != null && rejected && last.kind() == ListKind.RECOLLECT) {
      return Obstacle.RECOLLECT_REJECTED; // So that running the command twice is harmless.
    }
    return switch (debt.gap()) {
      case NONE -> forAPurgedTwin(tx, debt);
      case PURGED -> Obstacle.PURGED;
      case TOO_MANY -> Obstacle.TOO_MANY;
    };
  }

  private static @Nullable Obstacle forAName(Tx tx, Debt debt) {
    DebtEntry listing = debt.listing();
    if (wasNamedToday(tx, debt)) {
      return Obstacle.SENT_TODAY;
    } else if (debt.tries().isEmpty()
        && listing != null
        && listing.screenFrom().isAfter(tx.calendar().valueDate(tx.today(), tx.now()))) {
      return Obstacle.DUE_LATER; // Such a recollect is sent today.
    }
    return forAPurgedTwin(tx, debt);
  }

  /**
   * Promise 1 has skipped it for a charge of its user that has no reference. Once that charge's
   * date is purged, a claim would no longer find it.
   */
  private static @Nullable Obstacle forAPurgedTwin(Tx tx, Debt debt) {
    return debt.reference() != null
            && !debt.wasEverReturned()
            && debt.has(
                entry ->
                    entry.wasSkippedForACharge()
                        && PurgedTries.purgedBefore(tx)
                            .filter(entry.screenFrom()::isBefore)
                            .isPresent())
        ? Obstacle.PURGED
        : null;
  }

  private static boolean wasNamedToday(Tx tx, Debt debt) {
    LocalDate today = tx.calendar().dateOf(tx.now());
    return debt.has(
        entry ->
            entry.list().named()
                && entry.result() != null
                && tx.calendar().dateOf(entry.batch().sentAt()).equals(today));
  }

  /** Whether a retry or a recollect may copy these, the debt's current details. */
  public static @Nullable Obstacle ofDetails(Tx tx, Debt debt, @Nullable Details details, Way way) {
    Try failed = debt.lastTry();
    if (details == null) {
      return Obstacle.NO_DETAILS;
    } else if (details.unlisted()) {
      return Obstacle.UNLISTED;
    } else if (details.problem() != null) {
      return Obstacle.INVALID;
    } else if (way == Way.RETRY && failed != null && failed.differsFrom(details.entry())) {
      return Obstacle.OTHER_MONEY;
    }
    return tx.policy().amountUnit().agreesWith(details.entry()) ? null : Obstacle.OTHER_UNIT;
  }

  /** Whether a recollect of these details needs review. Only a lower amount needs none. */
  public static boolean needsReview(Debt debt, Entry details) {
    Try failed = debt.lastTry();
    if (failed == null || !failed.differsFrom(details)) {
      return false;
    }
    return failed.hasOtherUserThan(details)
        || !(failed.amount() instanceof Money before
            && details.amount() instanceof Money now
            && Objects.equals(before.currency(), now.currency())
            && now.amount().compareTo(before.amount()) < 0);
  }

  /** For a stored entry that is about to be claimed. */
  public static @Nullable Obstacle atTheClaim(Tx tx, Debts.Found found, boolean onHold) {
    Debt debt = found.debt();
    DebtEntry own = found.entry();
    Lineage lineage = own.lineage();
    Obstacle obstacle = forEveryList(debt, onHold);
    if (obstacle != null) {
      return obstacle;
    } else if (lineage != null && wasTriedSince(debt, lineage.follows())) {
      return Obstacle.SENT_SINCE; // Each failure is followed by at most one copy.
    }
    obstacle = of(tx, debt, Way.of(own, debt), false);
    if (obstacle != null || lineage == null) {
      return obstacle;
    }
    // A copy that ledger format 2 made has no digest, and had the details that it was made with.
    long chosen =
        lineage.details() != 0 ? lineage.details() : new Details(own.entry(), null, false).digest();
    return debt.reference() == null || requireNonNull(debt.details()).digest() == chosen
        ? null
        : Obstacle.DETAILS_CHANGED;
  }

  /** A copy follows its debt's last try or, if there was none, the entry that was picked. */
  private static boolean wasTriedSince(Debt debt, EntryKey follows) {
    Try last = debt.lastTry();
    return last != null
        && !last.key().equals(follows)
        && (debt.tryAt(follows) != null || last.isCopy() || last.key().listId() > follows.listId());
  }

  private SendRule() {}
}
