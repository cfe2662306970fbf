package winnow.ledger.store;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;

/**
 * What the bank's facts do to a collected entry: its state, the sums, events, holds and retries.
 */
final class BankEffects {
  /** A fact that is about to take effect, with its entry as it stands. */
  private record Effect(
      int position,
      int round,
      BankState state,
      String code,
      String userKey,
      EntryAmount amount,
      @Nullable BankState before,
      @Nullable String codeBefore) {}

  /** Gives the batch's collected entries the facts that wait for them, and does what follows. */
  static void apply(Tx tx, BatchRow batch) {
    List<Effect> effects = waiting(tx, batch);
    if (effects.isEmpty()) {
      return;
    }
    BankSums sums = new BankSums();
    Map<BankState, List<Integer>> changed = new EnumMap<>(BankState.class);
    effects.stream()
        .collect(groupingBy(Effect::position, TreeMap::new, Collectors.toList()))
        .forEach(
            (position, ofEntry) -> {
              Effect first = ofEntry.get(0);
              BankState state = applyToEntry(tx, batch, ofEntry);
              if (state != first.before()) {
                sums.move(first.amount(), first.before(), state);
                changed.computeIfAbsent(state, unused -> new ArrayList<>()).add(position);
              }
            });
    tx.each(
        "UPDATE bank_fact SET applied = TRUE, unchecked = FALSE" + BankFacts.OF_DEBIT,
        effects,
        effect -> Tx.args(batch.listId(), batch.number(), effect.position(), effect.round()));
    sums.addTo(tx, batch.listId(), batch.number());
    changed.forEach((state, positions) -> Events.bankStateChanged(tx, batch, state, positions));
  }

  /** Returns the entry's state. Its return code is the first that the bank gave. */
  private static BankState applyToEntry(Tx tx, BatchRow batch, List<Effect> effects) {
    Effect first = effects.get(0);
    List<String> codes =
        effects.stream()
            .filter(effect -> effect.state() == BankState.RETURNED)
            .map(Effect::code)
            .toList();
    BankState state =
        !codes.isEmpty() || first.before() == BankState.RETURNED
            ? BankState.RETURNED
            : BankState.SETTLED;
    String code =
        first.codeBefore() != null
            ? first.codeBefore()
            : codes.stream().filter(given -> !given.isEmpty()).findFirst().orElse(null);
    EntryKey entry = new EntryKey(batch.listId(), batch.number(), first.position());
    Transitions.setBankState(tx, entry, state, code);
    codes.forEach(given -> Failures.holdAfterReturn(tx, first.userKey(), given));
    if (state == BankState.RETURNED
        && (first.before() != state || !Objects.equals(code, first.codeBefore()))) {
      Failures.returned(tx, entry, code);
    }
    return state;
  }

  private static List<Effect> waiting(Tx tx, BatchRow batch) {
    return tx.list(
        """
        SELECT f.position, f.round, f.state, f.code, e.user_key, e.amount, e.currency, e.bank, e.return_code
        FROM bank_fact f JOIN entry e ON e.list_id = f.list_id + 0 AND e.batch = f.batch + 0 AND e.position = f.position + 0
        WHERE f.list_id = ? AND f.batch = ? AND f.applied = FALSE AND e.outcome = 'collected' AND e.round = f.round
        ORDER BY f.recorded_at
        """,
        row ->
            new Effect(
                row.integer("position"),
                row.integer("round"),
                row.word("state", BankState.class),
                row.text("code"),
                row.text("user_key"),
                row.amount(),
                BankState.of(row, "bank"),
                row.textOrNull("return_code")),
        batch.listId(),
        batch.number());
  }

  private BankEffects() {}
}
