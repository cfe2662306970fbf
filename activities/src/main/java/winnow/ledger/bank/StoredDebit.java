package winnow.ledger.bank;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.entry.Money;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankState;
import winnow.statements.Question;
import winnow.statements.StatementLine;

/**
 * One entry in one attempt, as the matcher needs it.
 *
 * @param name its debit ID, or ATTEMPT/POSITION if its attempt gave none out
 * @param firstSentOn the day of the entry's first call, which may be an earlier one than this
 * @param chargedOn null unless this debit is on record as charged
 * @param callIsOpen whether nobody knows yet what its call charged
 * @param hasFacts whether the bank had said anything of it when it was looked up
 */
record StoredDebit(
    EntryKey entry,
    int slot,
    int round,
    String attempt,
    String name,
    String userKey,
    @Nullable String reference,
    LocalDate collectionDate,
    EntryAmount amount,
    LocalDate firstSentOn,
    LocalDate sentOn,
    @Nullable LocalDate chargedOn,
    boolean callIsOpen,
    boolean hasFacts) {

  boolean isCharged() {
    return chargedOn != null;
  }

  boolean isReturned(Tx tx) {
    return BankFacts.of(tx, entry, round).stream()
        .anyMatch(fact -> fact.state() == BankState.RETURNED);
  }

  /** As in "debit W3K9F0Q2ZT8000X of EUR 10.00 (user 7, reference inv-7)". */
  String describe() {
    String money = amount instanceof Money ? " of " + amount : "";
    String debt = reference == null ? "" : ", reference " + reference;
    return "debit " + name + money + " (user " + userKey + debt + ")";
  }

  /** As in "sent on 2027-01-04, returned". */
  String state(Tx tx) {
    return "sent on "
        + sentOn
        + (callIsOpen
            ? ", in a call that is open"
            : !isCharged() ? ", not charged" : isReturned(tx) ? ", returned" : ", collected");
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

  /** The line that a stored fact of this debit stands for. */
  StatementLine lineOf(BankFacts.Fact fact) {
    StatementLine.Kind kind =
        fact.state() == BankState.SETTLED
            ? StatementLine.Kind.SETTLED
            : fact.rejection() ? StatementLine.Kind.REJECTED : StatementLine.Kind.RETURNED;
    return line(kind, fact.code(), fact.date(), null);
  }

  StatementLine settlementInQuestion(LocalDate date, Question question) {
    return line(StatementLine.Kind.SETTLED, null, date, question);
  }

  private StatementLine line(
      StatementLine.Kind kind,
      @Nullable String code,
      @Nullable LocalDate date,
      @Nullable Question question) {
    Money money = amount instanceof Money known ? known : null;
    return new StatementLine(
        kind,
        0,
        new StatementLine.Ids(name, null, null),
        money == null ? null : money.amount(),
        money == null ? null : money.currency(),
        code,
        date,
        List.of(),
        null,
        null,
        question);
  }
}
