package winnow.ledger.store;

import static java.util.stream.Collectors.groupingBy;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;

/**
 * What the bank has said of debits. Facts are only ever added. A fact takes effect once its entry
 * is on record as collected by its debit, so one for an open call waits until that call ends.
 */
public final class BankFacts {
  /**
   * That a debit was settled or returned.
   *
   * @param named whether the bank gave the debit's ID or its call's. Only such a settlement shows a
   *     charge.
   */
  public record Fact(
      EntryKey entry,
      int round,
      BankState state,
      @Nullable String code,
      @Nullable LocalDate date,
      boolean named) {}

  /**
   * Over {@code entry e}: whether it was returned, and no other call has a charge of it that was
   * not.
   */
  public static final String WHOLLY_RETURNED =
      """
      (COALESCE(e.bank, '') = 'returned' AND NOT EXISTS (SELECT 1 FROM attempt a
        WHERE a.list_id = e.list_id AND a.batch = e.batch AND a.round <> e.round
          AND (a.round = e.late_round OR EXISTS (%s AND f.state = 'settled' AND f.named))
          AND NOT EXISTS (%1$s AND f.state = 'returned')))
      """
          .formatted(
              "SELECT 1 FROM bank_fact f WHERE f.list_id = e.list_id AND f.batch = e.batch AND f.position = e.position AND f.round = a.round");

  private static final String OF_DEBIT =
      " WHERE list_id = ? AND batch = ? AND position = ? AND round = ?";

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

  /** Whether the bank has already said that this debit is in this state, with whatever code. */
  public static boolean isKnown(Tx tx, Fact fact) {
    EntryKey entry = fact.entry();
    return tx.count(
            "SELECT COUNT(*) FROM bank_fact" + OF_DEBIT + " AND state = ?",
            entry.listId(),
            entry.batch(),
            entry.position(),
            fact.round(),
            fact.state())
        > 0;
  }

  /** Stores a fact, which {@link Transitions#takeBankFacts} must then apply. */
  public static void add(Tx tx, Fact fact) {
    EntryKey entry = fact.entry();
    tx.update(
        """
        INSERT INTO bank_fact (list_id, batch, position, round, state, code, bank_date, recorded_at, named, unchecked)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (list_id, batch, position, round, state, code)
        DO UPDATE SET named = TRUE, unchecked = excluded.unchecked WHERE excluded.named AND NOT bank_fact.named
        """,
        entry.listId(),
        entry.batch(),
        entry.position(),
        fact.round(),
        fact.state(),
        Objects.toString(fact.code(), ""),
        fact.date(),
        tx.now(),
        fact.named(),
        fact.named() && fact.state() == BankState.SETTLED);
  }

  /** Whether the bank has settled a debit of this attempt, which therefore did charge. */
  public static boolean hasSettledDebit(Tx tx, AttemptRow attempt) {
    return tx.count(
            "SELECT COUNT(*) FROM bank_fact WHERE list_id = ? AND batch = ? AND round = ? AND state = 'settled' AND named",
            attempt.listId(),
            attempt.batch(),
            attempt.round())
        > 0;
  }

  /**
   * The positions, by attempt, of the debits that the bank settled and that their calls, now ended,
   * are not on record as having charged. Each is given once.
   */
  static Map<AttemptRow, Set<Integer>> takeDisputes(Tx tx, BatchRow batch) {
    Map<Integer, Set<Integer>> disputed = new TreeMap<>();
    tx.forEach(
        """
        SELECT f.round, f.position FROM bank_fact f
        JOIN attempt a ON a.list_id = f.list_id AND a.batch = f.batch AND a.round = f.round
        JOIN entry e ON e.list_id = f.list_id AND e.batch = f.batch AND e.position = f.position
        WHERE f.list_id = ? AND f.batch = ? AND NOT f.applied AND f.unchecked AND NOT a.holds_users
          AND NOT (e.outcome = 'collected' AND e.round = f.round)
        """,
        row -> Map.entry(row.integer("round"), row.integer("position")),
        debit ->
            disputed
                .computeIfAbsent(debit.getKey(), round -> new HashSet<>())
                .add(debit.getValue()),
        batch.listId(),
        batch.number());
    Map<AttemptRow, Set<Integer>> byAttempt = new LinkedHashMap<>();
    disputed.forEach(
        (round, positions) -> {
          tx.each(
              "UPDATE bank_fact SET unchecked = FALSE" + OF_DEBIT,
              positions,
              position -> Tx.args(batch.listId(), batch.number(), position, round));
          byAttempt.put(
              AttemptRow.where(
                      tx,
                      "list_id = ? AND batch = ? AND round = ?",
                      batch.listId(),
                      batch.number(),
                      round)
                  .get(0),
              positions);
        });
    return byAttempt;
  }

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
        "UPDATE bank_fact SET applied = TRUE, unchecked = FALSE" + OF_DEBIT,
        effects,
        effect -> Tx.args(batch.listId(), batch.number(), effect.position(), effect.round()));
    sums.addTo(tx, batch.listId(), batch.number());
    changed.forEach((state, positions) -> Outbox.bankSaid(tx, batch, state, positions));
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
        FROM bank_fact f JOIN entry e ON e.list_id = f.list_id AND e.batch = f.batch AND e.position = f.position
        WHERE f.list_id = ? AND f.batch = ? AND NOT f.applied AND e.outcome = 'collected' AND e.round = f.round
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

  private BankFacts() {}
}
