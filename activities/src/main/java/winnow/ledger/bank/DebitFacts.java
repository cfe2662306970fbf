package winnow.ledger.bank;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import winnow.entry.Money;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankFacts.Fact;
import winnow.ledger.store.BankState;
import winnow.statements.Question;
import winnow.statements.StatementLine;

/** What the bank has said of one debit so far, and what a further line adds to that. */
final class DebitFacts {
  private final Tx tx;
  private final StoredDebit debit;
  private final List<Fact> facts = new ArrayList<>();

  /** The day on which a return of it was last undone. */
  private final @Nullable LocalDate undoneOn;

  DebitFacts(Tx tx, StoredDebit debit) {
    this.tx = tx;
    this.debit = debit;
    if (debit.hasFacts()) {
      facts.addAll(BankFacts.of(tx, debit.entry(), debit.round()));
    }
    undoneOn = debit.hasFacts() ? BankFacts.undoneOn(tx, debit.entry(), debit.round()) : null;
  }

  boolean has(BankState state) {
    return first(state, fact -> true) != null;
  }

  /** The return that moved money, if there is one. */
  @Nullable Fact bookedReturn() {
    Fact booked = first(BankState.RETURNED, fact -> fact.bookedOn() != null);
    return booked != null ? booked : first(BankState.RETURNED, fact -> !fact.rejection());
  }

  /** Whether this line, taken as a return, would only repeat one that is on record. */
  boolean isReturnedAlready(StatementLine line) {
    return line.takesMoneyOut() ? bookedReturn() != null : has(BankState.RETURNED);
  }

  /** Why a line that means this debit, and no other, cannot simply be recorded. */
  @Nullable Question questionAbout(StatementLine line) {
    LocalDate date = line.date();
    if (line.kind().takesMoneyBack()) {
      // A later report may repeat a rejection, so only a later booking is surely a new return.
      return undoneOn != null
              && !has(BankState.RETURNED)
              && !(line.takesMoneyOut() && isAfter(date, undoneOn))
          ? Question.RETURN_WAS_UNDONE
          : null;
    }
    Fact returned = bookedReturn();
    if (returned == null || (date != null && !date.isAfter(dayOf(returned)))) {
      return null;
    }
    return first(
                BankState.SETTLED,
                fact -> date == null || date.equals(fact.date()) || date.equals(fact.bookedOn()))
            == null
        ? Question.PAID_AFTER_FAILURE
        : null;
  }

  /**
   * The settlement that a person must be asked about once this line is on record, since it follows
   * the debit's failure. Lines come in any order, so this line may be either of the two.
   */
  @Nullable StatementLine settlementToAskAbout(
      StatementLine line, BankState state, LocalDate readOn) {
    if (bookedReturn() != null) {
      return null;
    } else if (state == BankState.RETURNED && line.takesMoneyOut()) {
      Fact paid = first(BankState.SETTLED, fact -> isAfter(fact.date(), line.date()));
      return paid == null
          ? null
          : debit.settlementInQuestion(requireNonNull(paid.date()), Question.PAID_AFTER_FAILURE);
    }
    // The bank has either repaired the debit, or books a rejected debit in and then out again.
    LocalDate paidOn = settledSinceRejection(line, state, readOn);
    return paidOn == null
        ? null
        : debit.settlementInQuestion(paidOn, Question.PAID_AFTER_REJECTION);
  }

  private @Nullable LocalDate settledSinceRejection(
      StatementLine line, BankState state, LocalDate readOn) {
    if (state == BankState.RETURNED) {
      Fact paid =
          first(
              BankState.SETTLED,
              fact -> isOnOrAfter(lastDayOf(fact), line.date()) && !wasRejectedBy(lastDayOf(fact)));
      return paid == null ? null : lastDayOf(paid);
    }
    // A line with no date may only repeat a settlement that is on record.
    LocalDate day = line.date() != null || has(BankState.SETTLED) ? line.date() : readOn;
    return line.bringsMoneyIn() && wasRejectedBy(day) ? day : null;
  }

  private boolean wasRejectedBy(@Nullable LocalDate day) {
    return first(BankState.RETURNED, fact -> fact.rejection() && isOnOrAfter(day, fact.date()))
        != null;
  }

  /**
   * The later of the bank's date and the booking day, which for an undated line is the day it was
   * read.
   */
  private static @Nullable LocalDate lastDayOf(Fact settlement) {
    return settlement.date() == null || isAfter(settlement.bookedOn(), settlement.date())
        ? settlement.bookedOn()
        : settlement.date();
  }

  boolean failedBefore(StatementLine line) {
    return first(BankState.RETURNED, fact -> isAfter(line.date(), dayOf(fact))) != null;
  }

  private static boolean isAfter(@Nullable LocalDate day, @Nullable LocalDate other) {
    return day != null && other != null && day.isAfter(other);
  }

  private static boolean isOnOrAfter(@Nullable LocalDate day, @Nullable LocalDate other) {
    return day != null && other != null && !day.isBefore(other);
  }

  /**
   * Takes what a line says, and returns the fact to store. That is null if all of it is on record.
   *
   * @param named only a line that gave the debit's ID or its call's can show a charge
   * @param readOn stands for the line's date if it has none
   */
  @Nullable Fact add(StatementLine line, BankState state, boolean named, LocalDate readOn) {
    boolean returned = state == BankState.RETURNED;
    String code = returned ? line.code() : null;
    boolean movedMoney = returned ? line.takesMoneyOut() : line.bringsMoneyIn();
    LocalDate bookedOn = movedMoney ? newBooking(line, state, readOn) : null;
    Fact same = first(state, fact -> Objects.equals(fact.code(), code));
    // The latest settlement's date is kept, since a return from before it may yet be read.
    // A whole batch's date is not kept once a return is booked: a later credit of this debit on
    // that date would look like a repeat, and nobody would be asked about it.
    boolean settledAgain =
        !returned
            && same != null
            && (line.kind() != StatementLine.Kind.BATCH_CREDIT || bookedReturn() == null)
            && line.date() != null
            && !isOnOrAfter(same.date(), line.date());
    // The earliest rejection's date is kept, since later reports may repeat it.
    boolean rejectedEarlier =
        same != null && same.rejection() && !movedMoney && isAfter(same.date(), line.date());
    boolean hasNewDay = bookedOn != null || settledAgain || rejectedEarlier;
    if (same != null && !hasNewDay && (same.named() || !named)) {
      return null;
    }
    Money amount =
        debit.amount() instanceof Money || line.amount() == null
            ? null
            : new Money(line.amount(), line.currency());
    Fact fact =
        new Fact(
            debit.entry(),
            debit.round(),
            state,
            code,
            line.date(),
            named,
            bookedOn,
            returned && !movedMoney,
            amount,
            tx.now());
    facts.add(fact);
    return fact;
  }

  /** For a dry run, whose earlier parts are not in the ledger. */
  void assume(Fact fact) {
    facts.add(fact);
  }

  /** Null if this money is booked already, since a bank reports one booking in several files. */
  private @Nullable LocalDate newBooking(StatementLine line, BankState state, LocalDate readOn) {
    boolean isTheUndoing =
        state == BankState.SETTLED
            && undoneOn != null
            && (line.date() == null || line.date().equals(undoneOn));
    if (isTheUndoing || first(state, fact -> fact.bookedOn() != null) != null) {
      return null;
    }
    Fact earlier = first(state, fact -> !fact.rejection());
    return line.date() != null ? line.date() : earlier != null ? dayOf(earlier) : readOn;
  }

  private LocalDate dayOf(Fact fact) {
    return fact.bookedOn() != null
        ? fact.bookedOn()
        : requireNonNullElse(fact.date(), tx.calendar().dateOf(fact.recordedAt()));
  }

  private @Nullable Fact first(BankState state, Predicate<Fact> test) {
    for (Fact fact : facts) {
      if (fact.state() == state && test.test(fact)) {
        return fact;
      }
    }
    return null;
  }
}
