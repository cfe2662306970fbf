package winnow.ledger.bank;

import static java.util.Objects.requireNonNullElse;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.statements.StatementLine;
import winnow.workflows.format.Json;

/**
 * The returns, batch credits and lines in question that have been read. Read again, such a line
 * could match another debit than it did the first time, so it is recognised and not matched again.
 * One instance serves one transaction, which must end with {@link #flush}.
 */
final class SeenLines {
  /**
   * A row of {@code bank_line}.
   *
   * @param unmatchedWhy set while it waits for a person
   */
  record Seen(long id, int candidates, @Nullable String unmatchedWhy, boolean inQuestion) {}

  private final Tx tx;
  private final long statementId;
  private final String statementName;
  private final IdentityHashMap<StatementLine, String> keys = new IdentityHashMap<>();
  private final Set<String> unseen = new HashSet<>();
  private final List<List<Object>> matched = new ArrayList<>();

  /** Equal lines may each mean the same thousands of entries, so they share their rows. */
  private final IdentityHashMap<List<EntryKey>, Long> linesByEntries = new IdentityHashMap<>();

  private long lastId = -1;

  SeenLines(Tx tx, long statementId, String statementName) {
    this.tx = tx;
    this.statementId = statementId;
    this.statementName = statementName;
  }

  /** Finds out at once which of these lines no other statement has had. */
  void lookUp(List<StatementLine> lines) {
    unseen.addAll(
        ValueRows.select(
            tx,
            """
            SELECT column1 FROM %s v
            WHERE NOT EXISTS (SELECT 1 FROM bank_line WHERE fingerprint = v.column1 AND seen_in < ?)
              AND NOT EXISTS (SELECT 1 FROM bank_line WHERE fingerprint = v.column1 AND seen_in > ?)
            """,
            lines.stream().map(line -> List.<Object>of(key(line))).toList(),
            row -> row.text("column1"),
            statementId,
            statementId));
  }

  /** Each row stands for one line of a statement, so that two equal lines in it are two returns. */
  Optional<Seen> find(StatementLine line) {
    String key = key(line);
    return unseen.contains(key)
        ? Optional.empty()
        : first("seen_in < ?", key).or(() -> first("seen_in > ?", key));
  }

  private Optional<Seen> first(String condition, String fingerprint) {
    return tx.find(
        "SELECT id, candidates, question, CASE WHEN state = 'unmatched' THEN why END AS why"
            + " FROM bank_line WHERE fingerprint = ? AND "
            + condition
            + " ORDER BY seen_in LIMIT 1",
        row ->
            new Seen(
                row.number("id"),
                row.integer("candidates"),
                row.textOrNull("why"),
                row.textOrNull("question") != null),
        fingerprint,
        statementId);
  }

  void seeAgain(Seen seen) {
    tx.update("UPDATE bank_line SET seen_in = ? WHERE id = ?", statementId, seen.id());
  }

  /**
   * A new row takes the place of this one, under a new number, so that a {@code match} command for
   * the old number cannot decide it.
   */
  void retire(Seen seen) {
    tx.update("UPDATE bank_line SET fingerprint = '' WHERE id = ?", seen.id());
  }

  void addMatched(StatementLine line) {
    matched.add(List.of(nextId(), key(line), statementId, tx.now()));
  }

  /**
   * Stores a line that waits for a person, stops the debts that it may mean, and gives its number.
   */
  long addWaiting(StatementLine line, Match.Unmatched match, KnownName name) {
    long id = nextId();
    tx.update(
        """
        INSERT INTO bank_line (id, fingerprint, seen_in, statement_id, statement, candidates, state, found_at, line, why, question)
        VALUES (?, ?, ?, ?, ?, ?, 'unmatched', ?, ?, ?, ?)
        """,
        id,
        key(line),
        statementId,
        statementId,
        statementName,
        match.candidates(),
        tx.now(),
        Json.write(line),
        match.why(),
        match.question());
    describe(id, line, tx.today(), match.entries(), name);
    return id;
  }

  /** Notes what a line that waits names, and stops the debts of these entries. */
  void describe(
      long id, StatementLine line, LocalDate readOn, List<EntryKey> entries, KnownName name) {
    Long debtsOf = entries.isEmpty() ? null : linesByEntries.computeIfAbsent(entries, unused -> id);
    tx.update(
        "UPDATE bank_line SET booked_on = ?, debts_of = ?, known_as = ?, user_key = ?, user_is_known = ? WHERE id = ?",
        requireNonNullElse(line.date(), readOn),
        debtsOf,
        name.text(),
        name.userKey(),
        name.userIsKnown(),
        id);
    if (debtsOf != null && debtsOf == id) {
      tx.each(
          """
          INSERT INTO questioned_debt (line_id, user_key, reference, list_id, batch, position)
          SELECT ?, user_key, reference, list_id, batch, position FROM entry
          WHERE list_id = ? AND batch = ? AND position = ? ON CONFLICT DO NOTHING
          """,
          entries,
          entry -> Tx.args(id, entry.listId(), entry.batch(), entry.position()));
    }
  }

  void flush() {
    tx.each(
        "INSERT INTO bank_line (id, fingerprint, seen_in, found_at, candidates, state) VALUES (?, ?, ?, ?, 1, 'matched')",
        matched,
        List::toArray);
    matched.clear();
  }

  private long nextId() {
    if (lastId < 0) {
      lastId = tx.count("SELECT COALESCE(MAX(id), 0) FROM bank_line");
    }
    return ++lastId;
  }

  private String key(StatementLine line) {
    return keys.computeIfAbsent(line, unused -> line.fingerprint().substring(0, 16).hex());
  }
}
