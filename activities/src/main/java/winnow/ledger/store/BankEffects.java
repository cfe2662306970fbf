package winnow.ledger.store;

import static java.util.stream.Collectors.groupingBy;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.ledger.RetryPolicy;
import winnow.ledger.db.Tx;

/** What the bank's facts do to a collected entry: its state, and the sums. */
public final class BankEffects {
  /** A fact that is about to take effect, with its entry as it stands. */
  private record Effect(
      int position,
      BankState state,
      String code,
      EntryAmount amount,
      @Nullable BankState before,
      @Nullable String codeBefore,
      boolean returnStands) {}

  /** An entry's new bank state and return code. */
  record Change(int position, BankState state, @Nullable String code) {}

  /**
   * What the facts did.
   *
   * @param returns one for each code that the bank gave
   * @param changed the positions of the entries that have each new state
   */
  public record Applied(List<Failure> returns, Map<BankState, List<Integer>> changed) {}

  /** Gives the batch's collected entries the facts that wait for them. */
  public static Applied apply(Tx tx, BatchRow batch) {
    List<Effect> effects = waiting(tx, batch);
    if (effects.isEmpty()) {
      return new Applied(List.of(), Map.of());
    }
    BankSums sums = new BankSums();
    List<Change> changes = new ArrayList<>();
    Map<BankState, List<Integer>> changed = new EnumMap<>(BankState.class);
    Map<Integer, List<Effect>> byEntry =
        effects.stream().collect(groupingBy(Effect::position, TreeMap::new, Collectors.toList()));
    for (List<Effect> ofEntry : byEntry.values()) {
      Change change = changeOf(ofEntry);
      changes.add(change);
      Effect first = ofEntry.get(0);
      if (change.state() != first.before()) {
        sums.move(first.amount(), first.before(), change.state());
        changed.computeIfAbsent(change.state(), unused -> new ArrayList<>()).add(change.position());
      }
    }
    Transitions.setBankStates(tx, batch, changes);
    tx.update(
        """
        UPDATE bank_fact SET applied = TRUE, unchecked = FALSE
        WHERE list_id = ? AND batch = ? AND applied = FALSE AND round = (SELECT round FROM entry e
          WHERE e.list_id = bank_fact.list_id AND e.batch = bank_fact.batch AND e.position = bank_fact.position AND e.outcome = 'collected')
        """,
        batch.listId(),
        batch.number());
    sums.addTo(tx, batch.listId(), batch.number());
    return new Applied(
        effects.stream()
            .filter(effect -> effect.state() == BankState.RETURNED)
            .map(effect -> new Failure(batch.entry(effect.position()), effect.code()))
            .toList(),
        changed);
  }

  /**
   * An entry's return code is the first that the bank gave, unless a later one says that the
   * customer refused it.
   */
  private static Change changeOf(List<Effect> effects) {
    Effect first = effects.get(0);
    boolean returned = first.returnStands();
    String code = returned ? first.codeBefore() : null;
    for (Effect effect : effects) {
      if (effect.state() == BankState.RETURNED) {
        returned = true;
        code =
            (code == null && !effect.code().isEmpty())
                    || RetryPolicy.isRefusedByCustomer(effect.code())
                ? effect.code()
                : code;
      }
    }
    return new Change(first.position(), returned ? BankState.RETURNED : BankState.SETTLED, code);
  }

  private static List<Effect> waiting(Tx tx, BatchRow batch) {
    return tx.list(
        """
        SELECT f.position, f.state, f.code, e.amount, e.currency, e.bank, e.return_code,
          CASE WHEN e.bank = 'returned' THEN EXISTS (SELECT 1 FROM bank_fact r WHERE r.list_id = f.list_id AND r.batch = f.batch
            AND r.position = f.position AND r.round = f.round AND r.state = 'returned' LIMIT 1 OFFSET 0) ELSE FALSE END AS return_stands
        FROM bank_fact f JOIN entry e ON e.list_id = f.list_id + 0 AND e.batch = f.batch + 0 AND e.position = f.position + 0
        WHERE f.list_id = ? AND f.batch = ? AND f.applied = FALSE AND e.outcome = 'collected' AND e.round = f.round
        ORDER BY f.recorded_at
        """,
        row ->
            new Effect(
                row.integer("position"),
                row.word("state", BankState.class),
                row.text("code"),
                row.amount(),
                BankState.of(row, "bank"),
                row.textOrNull("return_code"),
                row.flag("return_stands")),
        batch.listId(),
        batch.number());
  }

  private BankEffects() {}
}
