package winnow.ledger.bank;

import com.google.common.collect.ArrayListMultimap;
import com.google.common.collect.ListMultimap;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import winnow.entry.Money;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts.Fact;
import winnow.ledger.store.BankState;

/** What a dry run would have stored so far, so that it counts as the real one would. */
final class DryRun {
  /** Of further returns or settlements it remembers that they came, and not when. */
  private static final int MOST_DATED_OF_A_STATE = 100_000;

  private record Call(String attempt, BankState state) {}

  private final Map<Call, BitSet> slots = new HashMap<>();
  private final ListMultimap<String, Fact> returns = ArrayListMultimap.create(16, 1);
  private final ListMultimap<String, Fact> settlements = ArrayListMultimap.create(16, 1);

  /** Their digests. */
  final Set<String> statements = new HashSet<>();

  /** The booked returns, added up. */
  final Map<AnsweredLines.Day, BigDecimal> returned = new HashMap<>();

  void add(StoredDebit debit, Fact fact) {
    slots
        .computeIfAbsent(new Call(debit.attempt(), fact.state()), call -> new BitSet())
        .set(debit.slot());
    if (dated(fact.state()).size() < MOST_DATED_OF_A_STATE) {
      dated(fact.state()).put(debit.name(), fact);
    }
    if (fact.state() == BankState.RETURNED && fact.bookedOn() != null) {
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
        List<Fact> dated = dated(state).get(debit.name());
        (dated.isEmpty() ? List.of(undated(debit, state, tx.now())) : dated).forEach(facts::assume);
      }
    }
    return facts;
  }

  private ListMultimap<String, Fact> dated(BankState state) {
    return state == BankState.RETURNED ? returns : settlements;
  }

  private static Fact undated(StoredDebit debit, BankState state, Instant now) {
    return new Fact(debit.entry(), debit.round(), state, null, null, true, null, true, null, now);
  }
}
