package winnow.entry;

import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;

/** What an entry says about its money: a number, something that is no number, or nothing. */
public sealed interface EntryAmount permits Money, EntryAmount.Missing {
  /** An entry whose amount cannot be added up. */
  enum Missing implements EntryAmount {
    /** It has no {@code amount} field. */
    ABSENT,
    /** Its {@code amount} is an object or an array, which is passed on as it is, or is invalid. */
    UNREADABLE
  }

  /** From the ledger's columns {@code amount} and {@code currency}. */
  static EntryAmount ofStored(@Nullable String amount, @Nullable String currency) {
    return amount == null
        ? Missing.ABSENT
        : amount.isEmpty() ? Missing.UNREADABLE : new Money(new BigDecimal(amount), currency);
  }

  /** For the ledger's column {@code amount}. */
  default @Nullable String storedAmount() {
    return this instanceof Money money
        ? money.amount().toPlainString()
        : this == Missing.UNREADABLE ? "" : null;
  }

  /** In upper case. Null if the entry names none, or its amount is no number. */
  default @Nullable String currency() {
    return null;
  }

  /** This amount as a part of a sum, for this many entries that have it. */
  default Amounts times(long entries, Outcome outcome) {
    if (this instanceof Money money) {
      BigDecimal sum = money.amount().multiply(BigDecimal.valueOf(entries));
      return new Amounts(List.of(new Amounts.Sum(currency(), outcome, entries, sum)), 0, 0);
    }
    return this == Missing.ABSENT
        ? new Amounts(List.of(), 0, entries)
        : new Amounts(List.of(), entries, 0);
  }
}
