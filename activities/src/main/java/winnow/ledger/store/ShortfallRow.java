package winnow.ledger.store;

import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.workflows.Outcome;
import winnow.workflows.format.LowercaseEnum;

/**
 * A row of {@code shortfall}: an entry for which money may not have been collected. It is deleted
 * once its debt has been dealt with, or a person has seen it. One that may be needed again is
 * closed instead.
 *
 * @param skippedFor the entry that it was skipped for, if there is one
 * @param version when it was noted
 */
public record ShortfallRow(
    EntryKey entry, ShortfallCause cause, @Nullable EntryKey skippedFor, long version) {
  private static final String OF_ENTRY = " WHERE list_id = ? AND batch = ? AND position = ?";

  public static void note(Tx tx, EntryKey entry, ShortfallCause cause) {
    insert(tx, List.of(new ShortfallRow(entry, cause, null, tx.version())));
  }

  /** Notes those of a batch's closings that are invalid, or are skips that may have cost money. */
  public static void note(Tx tx, long listId, int batch, List<Closing> closings) {
    List<ShortfallRow> rows = new ArrayList<>();
    for (Closing closing : closings) {
      ShortfallCause cause =
          closing.outcome() == Outcome.INVALID ? ShortfallCause.INVALID : closing.shortfall();
      if (cause != null) {
        rows.add(
            new ShortfallRow(
                new EntryKey(listId, batch, closing.position()),
                cause,
                closing.skippedFor(),
                tx.version()));
      }
    }
    insert(tx, rows);
  }

  private static void insert(Tx tx, List<ShortfallRow> rows) {
    tx.each(
        "INSERT INTO shortfall VALUES (?, ?, ?, ?, ?, ?, ?, ?, NULL, NULL) ON CONFLICT DO NOTHING",
        rows,
        row -> {
          EntryKey other = row.skippedFor() == null ? new EntryKey(0, 0, 0) : row.skippedFor();
          return Tx.args(
              row.entry().listId(),
              row.entry().batch(),
              row.entry().position(),
              row.cause(),
              other.listId(),
              other.batch(),
              other.position(),
              row.version());
        });
  }

  public static List<ShortfallRow> ofEntry(Tx tx, EntryKey entry) {
    return tx.list(
        "SELECT * FROM shortfall" + OF_ENTRY,
        ShortfallRow::of,
        entry.listId(),
        entry.batch(),
        entry.position());
  }

  public static List<ShortfallRow> ofBatch(Tx tx, long listId, int batch) {
    return tx.list(
        "SELECT * FROM shortfall" + Entries.OF_BATCH + " AND closed IS NULL ORDER BY position",
        ShortfallRow::of,
        listId,
        batch);
  }

  private static ShortfallRow of(Row row) throws SQLException {
    long other = row.number("for_list");
    return new ShortfallRow(
        row.entryKey(),
        row.word("cause", ShortfallCause.class),
        other == 0
            ? null
            : new EntryKey(other, row.integer("for_batch"), row.integer("for_position")),
        row.number("version"));
  }

  public static void forget(Tx tx, List<ShortfallRow> rows) {
    tx.each(
        "DELETE FROM shortfall" + OF_ENTRY + " AND cause = ? AND version = ?",
        rows,
        row ->
            Tx.args(
                row.entry().listId(),
                row.entry().batch(),
                row.entry().position(),
                row.cause(),
                row.version()));
  }

  /** Why a row that is kept is no problem. */
  public enum Closed implements LowercaseEnum {
    /** It still says what a retry was skipped for. */
    SEEN,
    WITHDRAWN
  }

  public static void close(Tx tx, List<ShortfallRow> rows, Closed why) {
    tx.each(
        "UPDATE shortfall SET closed = ?" + OF_ENTRY + " AND cause = ?",
        rows,
        row ->
            Tx.args(
                why,
                row.entry().listId(),
                row.entry().batch(),
                row.entry().position(),
                row.cause()));
  }

  /** For the entries of a debt whose withdrawal is undone. */
  public static void reopen(Tx tx, List<EntryKey> entries) {
    tx.each(
        "UPDATE shortfall SET closed = NULL" + OF_ENTRY + " AND closed = 'withdrawn'",
        entries,
        entry -> Tx.args(entry.listId(), entry.batch(), entry.position()));
  }

  /**
   * For a purged entry that was skipped for its user's hold. It is no problem until that hold ends.
   */
  public static void noteForRelease(Tx tx, EntryKey entry, String userKey) {
    tx.update(
        "INSERT INTO shortfall VALUES (?, ?, ?, ?, 0, 0, 0, ?, 'held', ?) ON CONFLICT DO NOTHING",
        entry.listId(),
        entry.batch(),
        entry.position(),
        ShortfallCause.UNBLOCKED,
        tx.version(),
        userKey);
  }

  /** Opens the rows that waited for this user's hold to end, and returns their number. */
  public static int release(Tx tx, String userKey) {
    return tx.update(
        "UPDATE shortfall SET closed = NULL, held_user = NULL WHERE held_user = ?", userKey);
  }

  public static void forgetAll(Tx tx, ShortfallCause cause) {
    tx.update("DELETE FROM shortfall WHERE cause = ?", cause);
  }
}
