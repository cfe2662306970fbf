package winnow.ledger.debt;

import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.workflows.DebtState;

/**
 * A row of {@code debt}: what is known of a reference that none of its entries shows. Most debts
 * have no row.
 *
 * @param importNoted when it was imported while Winnow's own charge stood, as a version, or 0
 * @param announced its state, code and retry day as {@code debts.changed} last gave them
 * @param purgedDaily its newest daily listing, if that is purged and other entries are not
 */
public record DebtRow(
    long version,
    @Nullable Withdrawal withdrawal,
    long importNoted,
    @Nullable RetryPlan retry,
    @Nullable SourceAnswer answer,
    @Nullable String announced,
    Debt.@Nullable Daily purgedDaily) {

  static final DebtRow NONE = new DebtRow(0, null, 0, null, null, null, null);

  /** Who said that the debt is not to be collected, and when. */
  public record Withdrawal(String by, Instant at, long version) {}

  DebtRow withVersion(long next) {
    return new DebtRow(next, withdrawal, importNoted, retry, answer, announced, purgedDaily);
  }

  DebtRow withWithdrawal(@Nullable Withdrawal next) {
    // A target that has heard nothing of this debt must still hear that it is owed again.
    String told = announced == null && withdrawal != null ? DebtState.WITHDRAWN.word() : announced;
    return new DebtRow(version, next, importNoted, retry, answer, told, purgedDaily);
  }

  DebtRow withImportNoted(long next) {
    return new DebtRow(version, withdrawal, next, retry, answer, announced, purgedDaily);
  }

  DebtRow withRetry(RetryPlan next) {
    return new DebtRow(version, withdrawal, importNoted, next, answer, announced, purgedDaily);
  }

  DebtRow withAnswer(@Nullable SourceAnswer next) {
    return new DebtRow(version, withdrawal, importNoted, retry, next, announced, purgedDaily);
  }

  DebtRow afterPurge(Debt.@Nullable Daily daily, @Nullable SourceAnswer kept) {
    return new DebtRow(version, withdrawal, importNoted, retry, kept, announced, daily);
  }

  DebtRow withAnnounced(String next) {
    return new DebtRow(version, withdrawal, importNoted, retry, answer, next, purgedDaily);
  }

  static Map<String, DebtRow> read(Tx tx, Collection<String> references) {
    Map<String, DebtRow> rows = new HashMap<>();
    tx.forEach(
        "SELECT d.*, 0 AS position FROM debt d WHERE reference IN (:references)",
        row -> Map.entry(row.text("reference"), of(row)),
        found -> rows.put(found.getKey(), found.getValue()),
        Map.of("references", references));
    return rows;
  }

  private static DebtRow of(Row row) throws SQLException {
    return new DebtRow(
        row.number("version"),
        row.textOrNull("withdrawn_by") == null
            ? null
            : new Withdrawal(
                row.text("withdrawn_by"),
                row.time("withdrawn_at"),
                row.number("withdrawn_version")),
        row.number("import_noted"),
        row.textOrNull("retry") == null
            ? null
            : new RetryPlan(
                row.word("retry", RetryPlan.State.class),
                new EntryKey(
                    row.number("failed_list"),
                    row.integer("failed_batch"),
                    row.integer("failed_position")),
                row.time("first_tried_at"),
                row.date("first_date"),
                row.time("due_at"),
                row.date("retry_on"),
                row.time("expires_at")),
        row.textOrNull("asked_on") == null
            ? null
            : new SourceAnswer(
                row.number("asked_about"),
                row.date("asked_on"),
                row.flag("listed"),
                row.textOrNull("user_key") == null ? null : row.entry(),
                row.textOrNull("problem")),
        row.textOrNull("announced"),
        row.textOrNull("daily_due") == null
            ? null
            : new Debt.Daily(row.number("daily_list"), 0, row.date("daily_due")));
  }

  /** Replaces the rows of these references. {@link #NONE} deletes one. */
  static void save(Tx tx, Map<String, DebtRow> rows) {
    tx.each("DELETE FROM debt WHERE reference = ?", rows.keySet(), reference -> Tx.args(reference));
    tx.each(
        """
        INSERT INTO debt (reference, version, import_noted, announced, daily_list, daily_due, withdrawn_by, withdrawn_at, withdrawn_version,
          retry, failed_list, failed_batch, failed_position, first_tried_at, first_date, due_at, retry_on, expires_at,
          asked_about, asked_on, listed, problem, user_key, user_id, fields, amount, currency)
        VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)""",
        rows.entrySet().stream().filter(row -> !row.getValue().equals(NONE)).toList(),
        row -> row.getValue().columns(row.getKey()));
  }

  private @Nullable Object[] columns(String reference) {
    Entry listed = answer == null ? null : answer.entry();
    return Stream.of(
            Tx.args(reference, version, importNoted, announced),
            purgedDaily == null
                ? new Object[2]
                : Tx.args(purgedDaily.listId(), purgedDaily.dueDate()),
            withdrawal == null
                ? new Object[3]
                : Tx.args(withdrawal.by(), withdrawal.at(), withdrawal.version()),
            retry == null
                ? new Object[9]
                : Tx.args(
                    retry.state(),
                    retry.failed().listId(),
                    retry.failed().batch(),
                    retry.failed().position(),
                    retry.firstTriedAt(),
                    retry.firstDate(),
                    retry.dueAt(),
                    retry.retryOn(),
                    retry.expiresAt()),
            answer == null
                ? new Object[4]
                : Tx.args(answer.about(), answer.askedOn(), answer.listed(), answer.problem()),
            listed == null
                ? new Object[5]
                : Tx.args(
                    listed.userKey(),
                    listed.userJson(),
                    listed.fields(),
                    listed.amount().storedAmount(),
                    listed.amount().currency()))
        .flatMap(Arrays::stream)
        .toArray();
  }
}
