package winnow.ledger.bank;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.entry.Money;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankState;
import winnow.statements.StatementLine;

/**
 * One entry in one attempt, as the matcher needs it.
 *
 * @param name its debit ID, or ATTEMPT/POSITION if its attempt gave none out
 * @param firstSentOn the day of the entry's first call, which may be an earlier one than this
 * @param chargedOn null unless this debit is on record as charged
 * @param callIsOpen whether nobody knows yet what its call charged
 */
record StoredDebit(
    EntryKey entry,
    int slot,
    int round,
    String attempt,
    String name,
    String userKey,
    EntryAmount amount,
    LocalDate firstSentOn,
    LocalDate sentOn,
    @Nullable LocalDate chargedOn,
    boolean callIsOpen) {

  boolean isCharged() {
    return chargedOn != null;
  }

  /** What the line says of this debit. Only a line that {@code named} it can show a charge. */
  BankFacts.Fact fact(StatementLine line, boolean named) {
    boolean returned = line.kind().takesMoneyBack();
    return new BankFacts.Fact(
        entry,
        round,
        returned ? BankState.RETURNED : BankState.SETTLED,
        returned ? line.code() : null,
        line.date(),
        named);
  }

  /** Whether the line gives an amount or a currency that is not this debit's. */
  boolean differsFrom(StatementLine line) {
    return amount instanceof Money money && differ(money, line);
  }

  static boolean differ(Money money, StatementLine line) {
    return (line.amount() != null && line.amount().compareTo(money.amount()) != 0)
        || (line.currency() != null
            && money.currency() != null
            && !line.currency().equals(money.currency()));
  }

  /** The line that a stored return of this debit stands for. */
  StatementLine returnLine(BankFacts.Fact fact) {
    Money money = amount instanceof Money known ? known : null;
    return new StatementLine(
        StatementLine.Kind.RETURNED,
        0,
        new StatementLine.Ids(name, null, null),
        money == null ? null : money.amount(),
        money == null ? null : money.currency(),
        fact.code(),
        fact.date(),
        List.of(),
        null,
        null);
  }
}
