package winnow.ledger.store;

import com.google.common.base.Strings;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.entry.Money;
import winnow.ledger.db.Tx;

/**
 * What the bank has said of debits. Only a person can take a fact back. A fact takes effect once
 * its entry is on record as collected by its debit, so one for an open call waits until that call
 * ends.
 */
public final class BankFacts {
  /**
   * That a debit was settled or returned.
   *
   * @param named whether the bank gave the debit's ID or its call's. Only such a settlement shows a
   *     charge.
   * @param date the bank's own, if it gave one. Of several settlements it is the latest, and of
   *     several rejections the earliest
   * @param bookedOn the day on which the money moved. Null if none did, if another fact of this
   *     debit has that day, or if an earlier release stored the fact
   * @param rejection whether it is a return that moved no money
   * @param amount the line's, if the entry has none
   */
  public record Fact(
      EntryKey entry,
      int round,
      BankState state,
      @Nullable String code,
      @Nullable LocalDate date,
      boolean named,
      @Nullable LocalDate bookedOn,
      boolean rejection,
      @Nullable Money amount,
      Instant recordedAt) {
    public Fact unbooked() {
      return new Fact(entry, round, state, code, date, named, null, rejection, amount, recordedAt);
    }
  }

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

  public static List<Fact> of(Tx tx, EntryKey entry, int round) {
    return where(tx, OF_DEBIT, key(entry, round));
  }

  /** The arguments of {@link #OF_DEBIT}. */
  private static Object[] key(EntryKey entry, int round) {
    return new Object[] {entry.listId(), entry.batch(), entry.position(), round};
  }

  /** The returns that have not taken effect, since this call has not ended with a charge. */
  public static List<Fact> returnsWaitingFor(Tx tx, AttemptRow call) {
    return where(
        tx,
        " WHERE list_id = ? AND batch = ? AND round = ? AND state = 'returned' AND NOT applied ORDER BY position",
        call.listId(),
        call.batch(),
        call.round());
  }

  private static List<Fact> where(Tx tx, String condition, Object... args) {
    return tx.list(
        "SELECT * FROM bank_fact" + condition,
        row ->
            new Fact(
                row.entryKey(),
                row.integer("round"),
                row.word("state", BankState.class),
                Strings.emptyToNull(row.text("code")),
                row.dateOrNull("bank_date"),
                row.flag("named"),
                row.dateOrNull("booked_on"),
                row.flag("rejection"),
                row.amount() instanceof Money money ? money : null,
                row.time("recorded_at")),
        args);
  }

  /** Stores facts, which {@code Outcomes.takeBankFacts} must then apply. */
  public static void add(Tx tx, List<Fact> facts) {
    // PostgreSQL's driver makes one statement of a batch, and that cannot change a row twice.
    Set<List<Object>> keys = new HashSet<>();
    List<Fact> repeats = new ArrayList<>();
    List<Fact> first = new ArrayList<>();
    for (Fact fact : facts) {
      List<Object> key =
          List.of(fact.entry(), fact.round(), fact.state(), Objects.toString(fact.code(), ""));
      (keys.add(key) ? first : repeats).add(fact);
    }
    tx.each(
        """
        INSERT INTO bank_fact (list_id, batch, position, round, state, code, bank_date, recorded_at,
          named, unchecked, booked_on, rejection, amount, currency)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (list_id, batch, position, round, state, code) DO UPDATE SET
          named = bank_fact.named OR excluded.named,
          unchecked = bank_fact.unchecked OR (excluded.unchecked AND NOT bank_fact.named),
          bank_date = CASE WHEN excluded.state = 'settled' AND (bank_fact.bank_date IS NULL OR excluded.bank_date > bank_fact.bank_date)
            OR bank_fact.rejection AND excluded.rejection AND excluded.bank_date < bank_fact.bank_date
            THEN excluded.bank_date ELSE bank_fact.bank_date END,
          booked_on = COALESCE(bank_fact.booked_on, excluded.booked_on),
          rejection = bank_fact.rejection AND excluded.rejection,
          amount = COALESCE(bank_fact.amount, excluded.amount),
          currency = COALESCE(bank_fact.currency, excluded.currency)
        """,
        first,
        fact ->
            Tx.args(
                fact.entry().listId(),
                fact.entry().batch(),
                fact.entry().position(),
                fact.round(),
                fact.state(),
                Objects.toString(fact.code(), ""),
                fact.date(),
                fact.recordedAt(),
                fact.named(),
                fact.named() && fact.state() == BankState.SETTLED,
                fact.bookedOn(),
                fact.rejection(),
                fact.amount() == null ? null : fact.amount().storedAmount(),
                fact.amount() == null ? null : fact.amount().currency()));
    if (!repeats.isEmpty()) {
      add(tx, repeats);
    }
  }

  /**
   * Takes a debit's return back. The caller stores its settlement, and has {@code
   * Outcomes.takeBankFacts} apply that.
   *
   * @param booked the return that moved money, if one did
   */
  public static void undoReturn(
      Tx tx, EntryKey entry, int round, long lineId, @Nullable Fact booked, LocalDate day) {
    Money amount = booked == null ? null : booked.amount();
    tx.update(
        """
        INSERT INTO undone_return (list_id, batch, position, round, line_id, code, returned_on, undone_on, moved_money, amount, currency)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        """,
        entry.listId(),
        entry.batch(),
        entry.position(),
        round,
        lineId,
        booked == null ? "" : Objects.toString(booked.code(), ""),
        booked == null ? null : booked.bookedOn(),
        day,
        booked != null,
        amount == null ? null : amount.storedAmount(),
        amount == null ? null : amount.currency());

    tx.update("DELETE FROM bank_fact" + OF_DEBIT + " AND state = 'returned'", key(entry, round));
    tx.update("UPDATE bank_fact SET applied = FALSE" + OF_DEBIT, key(entry, round));
  }

  /** For a settlement of this day that turns out to be the money that undid a return. */
  public static void unbookSettlement(Tx tx, EntryKey entry, int round, LocalDate day) {
    tx.update(
        "UPDATE bank_fact SET booked_on = NULL"
            + OF_DEBIT
            + " AND state = 'settled' AND booked_on = ?",
        entry.listId(),
        entry.batch(),
        entry.position(),
        round,
        day);
  }

  /** The day on which a return of this debit was last undone. */
  public static @Nullable LocalDate undoneOn(Tx tx, EntryKey entry, int round) {
    String sql = "SELECT undone_on FROM undone_return" + OF_DEBIT + " ORDER BY undone_on DESC";
    return tx.find(sql, row -> row.date("undone_on"), key(entry, round)).orElse(null);
  }

  /**
   * Whether the bank has settled a debit of this attempt, which therefore did charge. A settlement
   * that is in question only because it follows a return counts until a person ignores it.
   */
  public static boolean hasSettledDebit(Tx tx, AttemptRow attempt) {
    return tx.exists(
        """
        SELECT 1 FROM bank_fact f WHERE list_id = ? AND batch = ? AND round = ?
        AND ((state = 'settled' AND named) OR EXISTS (
          SELECT 1 FROM questioned_debt q JOIN bank_line l ON l.debts_of = q.line_id
          WHERE q.list_id = f.list_id AND q.batch = f.batch AND q.position = f.position
          AND l.state = 'unmatched' AND l.question = 'paid_after_failure'))
        """,
        attempt.listId(),
        attempt.batch(),
        attempt.round());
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
  public static Map<AttemptRow, Set<Integer>> takeDisputes(Tx tx, BatchRow batch) {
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
          String call = "list_id = ? AND batch = ? AND round = ?";
          AttemptRow attempt =
              AttemptRow.where(tx, call, batch.listId(), batch.number(), round).get(0);
          byAttempt.put(attempt, positions);
        });
    return byAttempt;
  }

  private BankFacts() {}
}
