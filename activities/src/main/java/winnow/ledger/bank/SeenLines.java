package winnow.ledger.bank;

import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Tx;
import winnow.statements.StatementLine;
import winnow.workflows.format.Json;

/**
 * The returns and batch credits that have been read. Read again, such a line could match another
 * debit than it did the first time, so it is recognised and not matched again.
 */
final class SeenLines {
  /**
   * A row of {@code bank_line}.
   *
   * @param unmatchedWhy set while it waits for a person
   */
  record Seen(long id, int candidates, @Nullable String unmatchedWhy) {}

  /** Each row stands for one line of a statement, so that two equal lines in it are two returns. */
  static Optional<Seen> find(Tx tx, StatementLine line, long statementId) {
    String fingerprint = key(line);
    return first(tx, "seen_in < ?", fingerprint, statementId)
        .or(() -> first(tx, "seen_in > ?", fingerprint, statementId));
  }

  private static Optional<Seen> first(
      Tx tx, String condition, String fingerprint, long statementId) {
    return tx.find(
        "SELECT id, candidates, CASE WHEN state = 'unmatched' THEN why END AS why FROM bank_line"
            + " WHERE fingerprint = ? AND "
            + condition
            + " ORDER BY seen_in LIMIT 1",
        row -> new Seen(row.number("id"), row.integer("candidates"), row.textOrNull("why")),
        fingerprint,
        statementId);
  }

  static void seeAgain(Tx tx, Seen seen, long statementId) {
    tx.update("UPDATE bank_line SET seen_in = ? WHERE id = ?", statementId, seen.id());
  }

  /**
   * A new row takes the place of this one, under a new number, so that a {@code match} command for
   * the old number cannot decide it.
   */
  static void retire(Tx tx, Seen seen) {
    tx.update("UPDATE bank_line SET fingerprint = '' WHERE id = ?", seen.id());
  }

  /** Returns its number. {@code why} is null for a line that matched. */
  static long add(
      Tx tx, StatementLine line, long statementId, int candidates, @Nullable String why) {
    long id = 1 + tx.count("SELECT COALESCE(MAX(id), 0) FROM bank_line");
    tx.update(
        "INSERT INTO bank_line (id, fingerprint, seen_in, candidates, state, found_at, line, why) VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        id,
        key(line),
        statementId,
        candidates,
        why == null ? "matched" : "unmatched",
        tx.now(),
        why == null ? null : Json.write(line),
        why);
    return id;
  }

  private static String key(StatementLine line) {
    return line.fingerprint().substring(0, 16).hex();
  }

  private SeenLines() {}
}
