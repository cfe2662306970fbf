package winnow.ledger.bank;

import static java.util.Objects.requireNonNullElse;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import java.sql.SQLException;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.entry.References;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.statements.Question;
import winnow.statements.StatementLine;
import winnow.workflows.format.Json;

/**
 * An unmatched return, or a line in question, that waits for {@code winnow match}.
 *
 * @param knownAs the debit or the reference that it names, if the ledger knows that
 * @param knownUser likewise the user
 * @param debtsOf the {@code line_id} of the debts that it stops. Null if it stops none
 */
public record WaitingLine(
    long number,
    String statement,
    StatementLine line,
    String why,
    @Nullable Question question,
    LocalDate bookedOn,
    @Nullable String knownAs,
    @Nullable String knownUser,
    @Nullable Long debtsOf) {
  private static final int MOST_DEBTS_SHOWN = 20;

  /**
   * The lines of one file or fetch that wait.
   *
   * @param stoppingNoDebt how many of them name no debt of the ledger
   */
  public record OfStatement(long id, String name, long lines, long stoppingNoDebt) {}

  static Optional<WaitingLine> find(Tx tx, long number) {
    return where(tx, "AND id = ?", number).stream().findAny();
  }

  public static List<WaitingLine> oldest(Tx tx, int limit) {
    return where(tx, "ORDER BY id LIMIT ?", limit);
  }

  /** The first of a statement's lines. Those that stop a debt come before the others. */
  public static List<WaitingLine> of(Tx tx, OfStatement statement, int limit) {
    String sql = "AND statement_id = ? AND debts_of + 0 IS %s ORDER BY id LIMIT ?";
    return Stream.of("NOT NULL", "NULL")
        .flatMap(debts -> where(tx, sql.formatted(debts), statement.id(), limit).stream())
        .limit(limit)
        .toList();
  }

  /** The lines that name a user, or that name nobody and stop a debt of theirs. */
  public static List<WaitingLine> ofUser(Tx tx, String userKey) {
    return where(
        tx,
        "AND (user_key = ? OR (user_key IS NULL AND debts_of IN (SELECT line_id FROM questioned_debt WHERE user_key = ?))) ORDER BY id",
        userKey,
        userKey);
  }

  /** Oldest first. */
  public static List<OfStatement> byStatement(Tx tx) {
    return tx.list(
        """
        SELECT statement_id, MIN(statement) AS name, COUNT(*) AS lines, COUNT(debts_of) AS stopping
        FROM bank_line WHERE state = 'unmatched' GROUP BY statement_id ORDER BY statement_id
        """,
        row ->
            new OfStatement(
                row.number("statement_id"),
                row.text("name"),
                row.number("lines"),
                row.number("lines") - row.number("stopping")));
  }

  static List<WaitingLine> where(Tx tx, String rest, Object... args) {
    return tx.list(
        "SELECT * FROM bank_line WHERE state = 'unmatched' " + rest, row -> of(tx, row), args);
  }

  private static WaitingLine of(Tx tx, Row row) throws SQLException {
    return new WaitingLine(
        row.number("id"),
        row.text("statement"),
        lineOf(row),
        row.text("why"),
        row.textOrNull("question") == null ? null : row.word("question", Question.class),
        requireNonNullElse(row.dateOrNull("booked_on"), tx.calendar().dateOf(row.time("found_at"))),
        row.textOrNull("known_as"),
        row.flag("user_is_known") ? row.textOrNull("user_key") : null,
        row.textOrNull("debts_of") == null ? null : row.number("debts_of"));
  }

  static StatementLine lineOf(Row row) throws SQLException {
    return Json.read(row.text("line"), StatementLine.class);
  }

  public LineResult result() {
    LineResult.Kind kind = question == null ? LineResult.Kind.UNMATCHED : LineResult.Kind.UNCLEAR;
    return new LineResult(statement, line, kind, 0, why, number);
  }

  /** With all that the bank's line says, for a terminal. */
  public String describe() {
    return sentence(line.describe());
  }

  /** For Temporal's history, events and logs. */
  public String describeSafely() {
    return sentence(line.describeAs(knownAs));
  }

  private String sentence(String what) {
    String status = question == null ? "unmatched" : "unclear";
    return "Bank line " + number + " (" + what + ") is " + status + ": " + why + ".";
  }

  /** The debits that it may mean, a line of text for each. Their debts are not sent again. */
  public List<String> debits(Tx tx) {
    if (debtsOf == null) {
      return List.of();
    }
    List<String> shown = new ArrayList<>();
    for (EntryKey entry :
        tx.list(
            "SELECT list_id, batch, position FROM questioned_debt WHERE line_id = ? ORDER BY 1, 2, 3 LIMIT ?",
            Row::entryKey,
            debtsOf,
            MOST_DEBTS_SHOWN + 1)) {
      shown.add(
          shown.size() == MOST_DEBTS_SHOWN
              ? "further debits, which `winnow user` shows"
              : Debits.lastOf(tx, entry)
                  .map(debit -> "the " + debit.describe() + ", " + debit.state(tx))
                  .orElse("an entry that was not sent, or is purged"));
    }
    return shown;
  }

  /** The reference of the first debt that it may mean, or else its own. As they are compared. */
  public @Nullable String reference(Tx tx) {
    String own = line.ids().reference();
    return debtsOf == null
        ? own == null ? null : References.keyOf(own)
        : references(tx, " LIMIT 1").stream().findAny().orElse(null);
  }

  private List<String> references(Tx tx, String limit) {
    return tx.list(
        "SELECT reference FROM questioned_debt WHERE line_id = ? AND reference || '' IS NOT NULL"
            + limit,
        row -> row.text("reference"),
        debtsOf);
  }

  /** Ends its wait, and returns the references that it no longer stops. An equal line may still. */
  @CanIgnoreReturnValue
  List<String> close(Tx tx, boolean ignored) {
    tx.update(
        "UPDATE bank_line SET state = ? WHERE id = ?", ignored ? "ignored" : "matched", number);
    if (debtsOf == null
        || tx.exists(
            "SELECT 1 FROM bank_line WHERE state = 'unmatched' AND debts_of = ?", debtsOf)) {
      return List.of();
    }
    List<String> references = references(tx, "");
    tx.update("DELETE FROM questioned_debt WHERE line_id = ?", debtsOf);
    return references;
  }
}
