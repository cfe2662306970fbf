package winnow.ledger.report;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.Money;
import winnow.ledger.db.Sql;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.RetryPlan;
import winnow.ledger.debt.Try;
import winnow.ledger.store.AttemptState;
import winnow.workflows.format.LowercaseEnum;

/**
 * A debt that is owed or on its way, as a report shows it.
 *
 * @param entry its current details
 * @param reason the provider's reason, the bank's return code, or Winnow's own words
 * @param retryOn the day of the retry that is planned, if one is
 */
public record UnpaidDebt(
    Entry entry,
    Standing standing,
    @Nullable String reason,
    LocalDate dueDate,
    @Nullable LocalDate retryOn) {
  /** Hands over each debt of the selected entries once, as it stands now. */
  static void forEach(Tx tx, Selection selection, Consumer<UnpaidDebt> action) {
    record Batch(long listId, int number) {}
    Predicate<DebtEntry> selected =
        entry ->
            entry.result() != Try.Result.COLLECTED
                && entry.result() != Try.Result.SETTLED
                && !entry.list().purged()
                && selection.takes(entry.list().collectionDate(), entry.chargedOn());
    Debts debts = new Debts(tx);
    tx.forEach(
        "SELECT list_id, number FROM batch_now WHERE "
            + selection.batches()
            + " AND (total > collected OR "
            + Sql.exists(
                "bank_sum s WHERE s.list_id = batch_now.list_id AND s.batch = batch_now.number AND s.bank = 'returned'")
            + ") ORDER BY collection_date, list_id, number",
        row -> new Batch(row.number("list_id"), row.integer("number")),
        batch ->
            debts.forEachUnpaidEntry(
                batch.listId(),
                batch.number(),
                found -> {
                  if (found.isFirst(selected)) {
                    of(found.debt()).ifPresent(action);
                  }
                }),
        selection.args());
  }

  private static Optional<UnpaidDebt> of(Debt debt) {
    DebtEntry listing = requireNonNull(debt.listing());
    Entry details = requireNonNull(debt.details()).entry();
    RetryPlan retry = debt.plannedRetry();
    return switch (debt.state()) {
      case SETTLED, COLLECTED, WITHDRAWN, UNKNOWN -> Optional.empty();
      case SENDING -> Optional.of(onItsWay(requireNonNull(debt.first(DebtEntry::mayBeCharged))));
      case WAITING -> Optional.of(onItsWay(requireNonNull(debt.first(DebtEntry::isOpen))));
      case FAILED -> {
        Try last = requireNonNull(debt.lastTry());
        Standing standing =
            last.result() == Try.Result.RETURNED ? Standing.RETURNED : Standing.REJECTED;
        LocalDate retryOn = retry == null ? null : retry.retryOn();
        yield Optional.of(new UnpaidDebt(details, standing, last.code(), last.dueDate(), retryOn));
      }
      case UNSENT -> {
        DebtEntry last = debt.lastLeftOut();
        Standing standing = LowercaseEnum.of(Standing.class, last.outcome().word());
        yield Optional.of(
            new UnpaidDebt(details, standing, last.reason(), listing.dueDate(), null));
      }
    };
  }

  private static UnpaidDebt onItsWay(DebtEntry entry) {
    Standing standing = entry.isInDoubt() ? Standing.IN_DOUBT : Standing.ON_ITS_WAY;
    return new UnpaidDebt(entry.entry(), standing, waitsFor(entry), entry.dueDate(), null);
  }

  private static String waitsFor(DebtEntry entry) {
    if (entry.isInDoubt()) {
      return "no clear reply to the call of " + entry.batch().workflowId();
    } else if (entry.mayBeCharged()) {
      return "sent, and waiting for the provider's answer";
    } else if (entry.batch().attempt() == AttemptState.PARKED) {
      return "its call was refused, and waits for a decision";
    }
    return entry.list().held() ? "its list is held for review" : "waiting to be sent";
  }

  /** Empty too if it is not above zero, so that an invalid amount makes no sum look smaller. */
  public Optional<Money> money() {
    return entry.money().filter(money -> money.amount().signum() > 0);
  }
}
