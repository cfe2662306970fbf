package winnow.ledger.debt;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.entry.Money;
import winnow.ledger.store.ListKind;
import winnow.workflows.format.LowercaseEnum;

/**
 * One time that a debt was charged or rejected. An import counts as a charge.
 *
 * @param code for a failure: the provider's reason, or the bank's return code
 * @param version when its call ended
 * @param entry null if a purge has removed it
 */
public record Try(
    EntryKey key,
    Result result,
    @Nullable String code,
    ListKind kind,
    String workflowId,
    Instant sentAt,
    long version,
    LocalDate dueDate,
    EntryAmount amount,
    @Nullable DebtEntry entry) {

  static final Comparator<Try> OLDEST_FIRST =
      Comparator.comparingLong(Try::version)
          .thenComparing(Try::sentAt)
          .thenComparingLong(one -> one.key.listId());

  /** What came of it. */
  public enum Result implements LowercaseEnum {
    COLLECTED,
    SETTLED,
    RETURNED,
    REJECTED
  }

  /** Whether it is a charge that has not been returned. */
  public boolean stands() {
    return result == Result.COLLECTED || result == Result.SETTLED;
  }

  boolean isCopy() {
    return kind == ListKind.RETRY || kind == ListKind.RECOLLECT;
  }

  /** False if its own amount is not known, as for an import that gave none. */
  public boolean hasOtherMoneyThan(Entry other) {
    if (entry != null && kind != ListKind.IMPORT) {
      return !entry.entry().moneyKey().equals(other.moneyKey());
    }
    return amount instanceof Money && !Entry.moneyKey(amount, null).equals(other.moneyKey());
  }

  /** Whether the other has another user, amount or currency. */
  boolean differsFrom(Entry other) {
    return hasOtherMoneyThan(other) || hasOtherUserThan(other);
  }

  boolean hasOtherUserThan(Entry other) {
    return entry != null && !entry.entry().userKey().equals(other.userKey());
  }
}
