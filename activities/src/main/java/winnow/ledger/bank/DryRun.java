package winnow.ledger.bank;

import java.math.BigDecimal;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import winnow.entry.Money;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts.Fact;
import winnow.ledger.store.BankState;

/** What a dry run would have stored so far, so that it counts as the real one would. */
final class DryRun {
  /** Of further returns it remembers that they came, and not when. */
  private static final int MOST_DATED_RETURNS = 100_000;

  private record Call(String attempt, BankState state) {}

  private final Map<Call, BitSet> slots = new HashMap<>();
  private final Map<String, Fact> returns = new HashMap<>();

  /** Their digests. */
  final Set<String> statements = new HashSet<>();

  /** The booked returns, added up. */
  final Map<AnsweredLines.Day, BigDecimal> returned = new HashMap<>();

  void add(StoredDebit debit, Fact fact) {
    slots
        .computeIfAbsent(new Call(debit.attempt(), fact.state()), call -> new BitSet())
        .set(debit.slot());
    boolean hasRoom = returns.size() < MOST_DATED_RETURNS;
    if (fact.rejection() && hasRoom) {
      returns.putIfAbsent(debit.name(), fact);
    }
    if (fact.state() == BankState.RETURNED && fact.bookedOn() != null) {
      if (hasRoom) {
        returns.put(debit.name(), fact);
      }
      Money money = debit.amount() instanceof Money own ? own : fact.amount();
      if (money != null) {
        returned.merge(
            new AnsweredLines.Day(fact.bookedOn(), money.currency()),
            money.amount(),
            BigDecimal::add);
      }
    }
  }

  /** What is on record of this debit, with what this dry run has added. */
  DebitFacts factsOf(Tx tx, StoredDebit debit) {
    DebitFacts facts = new DebitFacts(tx, debit);
    for (BankState state : BankState.values()) {
      BitSet known = slots.get(new Call(debit.attempt(), state));
      if (known != null && known.get(debit.slot())) {
        Fact dated = state == BankState.RETURNED ? returns.get(debit.name()) : null;
        facts.assume(dated != null ? dated : undated(debit, state, tx.now()));
      }
    }
    return facts;
  }

  private static Fact undated(StoredDebit debit, BankState state, Instant now) {
    return new Fact(debit.entry(), debit.round(), state, null, null, true, null, true, null, now);
  }
}
