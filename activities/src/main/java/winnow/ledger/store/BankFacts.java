package winnow.ledger.store;

import java.time.LocalDate;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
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

  static final String OF_DEBIT = " WHERE list_id = ? AND batch = ? AND position = ? AND round = ?";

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

  /** The positions of this attempt's entries that the bank has settled, by whatever ID. */
  public static Set<Integer> settledPositions(Tx tx, AttemptRow attempt) {
    return Set.copyOf(
        tx.list(
            "SELECT position FROM bank_fact WHERE list_id = ? AND batch = ? AND round = ? AND state = 'settled'",
            row -> row.integer("position"),
            attempt.listId(),
            attempt.batch(),
            attempt.round()));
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
        JOIN entry e ON e.list_id = f.list_id + 0 AND e.batch = f.batch + 0 AND e.position = f.position + 0
        WHERE f.list_id = ? AND f.batch = ? AND f.applied = FALSE AND f.unchecked AND NOT a.holds_users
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

  private BankFacts() {}
}
