package winnow.ledger.debt;

import java.sql.SQLException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Row;
import winnow.ledger.db.Sql;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BankState;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ReviewHolds;
import winnow.workflows.Outcome;
import winnow.workflows.format.LowercaseEnum;

/**
 * All the SQL that reads entries for their debts. It never gives an entry of a list that is still
 * being written. It keeps what it has read of lists and calls, so it is used between two changes.
 */
final class DebtEntries {
  /**
   * An entry as it was read.
   *
   * @param copied whether it has no reference, and a recollect has copied it
   * @param alone whether it is certain that its debt has no other entry
   */
  record Read(DebtEntry entry, boolean copied, boolean alone) {}

  private record CallKey(long listId, int batch, int round) {}

  private static final String HAS_COPY =
      Sql.exists(
          "entry o WHERE o.follows_list = e.list_id AND o.follows_batch = e.batch AND o.follows_position = e.position");

  private static final String ANOTHER = " AND (o.list_id <> e.list_id OR o.position <> e.position)";

  /** Whether a bank line that waits for a person may mean the entry's debt. */
  private static final String IN_QUESTION =
      "CASE WHEN NOT EXISTS (SELECT 1 FROM questioned_debt) THEN FALSE WHEN e.reference IS NULL THEN "
          + Sql.exists(
              "questioned_debt q WHERE q.list_id = e.list_id AND q.batch = e.batch AND q.position = e.position")
          + " ELSE "
          + Sql.exists("questioned_debt q WHERE q.reference = e.reference")
          + " END";

  static final String SHARES_ITS_REFERENCE =
      Sql.exists("entry o WHERE o.reference = e.reference" + ANOTHER);

  /**
   * Whether the entry's debt may have another entry. {@code :overlap} is false for {@link
   * Overlap#NONE}, and {@code :two_dates} true if a due date has two collection dates.
   */
  static final String HAS_OTHERS =
      "CASE WHEN e.reference IS NOT NULL THEN :overlap AND "
          + SHARES_ITS_REFERENCE
          + " ELSE e.follows_list IS NOT NULL OR :two_dates OR (:overlap AND ("
          + HAS_COPY
          + " OR "
          + Sql.exists(
              "entry o WHERE o.collection_date || o.user_key = e.collection_date || e.user_key"
                  + ANOTHER)
          + ")) END";

  /** Whether the entry's debt may have more to it than the entry. */
  static final String HAS_HISTORY =
      "("
          + HAS_OTHERS
          + " OR "
          + IN_QUESTION
          + " OR (e.reference || '' IS NOT NULL AND ("
          + Sql.exists("debt d WHERE d.reference = e.reference")
          + " OR "
          + Sql.exists("purged_try p WHERE p.reference = e.reference")
          + ")))";

  /**
   * Whether it was left out of a list that has its reference again. A broken source can give a
   * million such.
   */
  static final String IS_A_REPEAT =
      "(e.outcome IN ('invalid', 'skipped') AND "
          + Sql.exists(
              "entry o WHERE o.reference = e.reference AND o.list_id + 0 = e.list_id AND o.position < e.position")
          + ")";

  private static final String SELECT =
      """
      SELECT e.*, l.kind, l.due_date AS list_due_date, l.stored_serial, l.named, l.purged_at, l.version AS list_version,
        l.cancelled_in_review, (l.review IS NOT NULL AND l.approved_by IS NULL) AS held, %s AS has_twin,
        b.workflow_id, b.contradicted, COALESCE(e.round, b.round) AS last_round,
        t.state, COALESCE(t.claimed_at, l.stored_at) AS sent_at, t.deadline, t.charged_on, t.version AS call_version,
        (SELECT held_by FROM user_hold h WHERE h.user_key = e.user_key) AS on_hold_by,
        CASE WHEN e.bank = 'returned' THEN %s END AS returned,
        %s AS in_question,
        CASE WHEN e.reference IS NULL THEN %s END AS copied,
        %%s AS has_others
      FROM entry e
      LEFT JOIN list l ON l.id = e.list_id + 0
      LEFT JOIN batch b ON b.list_id = e.list_id + 0 AND b.number = e.batch + 0
      LEFT JOIN attempt t ON t.list_id = e.list_id + 0 AND t.batch = e.batch + 0 AND t.round = COALESCE(e.round, b.round)
      WHERE COALESCE(l.stored_at, -1) >= 0 AND
      """
          .formatted(
              Sql.exists("twin w WHERE w.list_id = e.list_id"),
              BankFacts.WHOLLY_RETURNED,
              IN_QUESTION,
              HAS_COPY);

  private static final String SELECT_PLAIN = SELECT.formatted("TRUE");
  private static final String SELECT_WITH_OTHERS = SELECT.formatted(HAS_OTHERS);

  private final Tx tx;
  private final Map<Long, DebtEntry.InList> lists = new HashMap<>();
  private final Map<Long, Long> listVersions = new HashMap<>();
  private final Map<CallKey, DebtEntry.InBatch> calls = new HashMap<>();

  DebtEntries(Tx tx) {
    this.tx = tx;
  }

  /** {@code condition} is over {@code entry e} and its last attempt {@code t}. */
  void forEach(String condition, Map<String, ?> args, Consumer<Read> action) {
    tx.forEach(SELECT_PLAIN + " " + condition, this::read, action, args);
  }

  /**
   * As {@link #forEach}, and it finds out which are alone. See {@link #HAS_OTHERS} for its
   * arguments.
   */
  void forEachNotingOthers(String condition, Map<String, ?> args, Consumer<Read> action) {
    tx.forEach(SELECT_WITH_OTHERS + " " + condition, this::read, action, args);
  }

  Optional<Read> at(EntryKey key) {
    return tx.find(
        SELECT_PLAIN + " e.list_id = ? AND e.batch = ? AND e.position = ?",
        this::read,
        key.listId(),
        key.batch(),
        key.position());
  }

  List<Read> copiesOf(EntryKey key) {
    return tx.list(
        SELECT_PLAIN + " e.follows_list = ? AND e.follows_batch = ? AND e.follows_position = ?",
        this::read,
        key.listId(),
        key.batch(),
        key.position());
  }

  private Read read(Row row) throws SQLException {
    EntryKey key = row.entryKey();
    Entry entry = row.entry();
    Outcome outcome = row.word("outcome", Outcome.class);
    Try.Result result = result(outcome, row);
    DebtEntry.InList list = list(key.listId(), row);
    DebtEntry.InBatch call =
        call(new CallKey(key.listId(), key.batch(), row.integer("last_round")), row);
    long version =
        Math.max(
            Math.max(row.number("version"), call.version()),
            listVersions.getOrDefault(key.listId(), 0L));
    return new Read(
        new DebtEntry(
            key,
            entry,
            outcome,
            result,
            row.textOrNull(result == Try.Result.RETURNED ? "return_code" : "reason"),
            list.kind() == ListKind.RETRY || list.kind() == ListKind.RECOLLECT
                ? row.lineage()
                : null,
            list,
            call,
            version,
            row.textOrNull("on_hold_by"),
            row.flag("in_question")),
        entry.reference() == null && row.flag("copied"),
        !row.flag("has_others"));
  }

  private static Try.@Nullable Result result(Outcome outcome, Row row) throws SQLException {
    if (outcome != Outcome.COLLECTED) {
      return outcome == Outcome.REJECTED ? Try.Result.REJECTED : null;
    }
    BankState bank = BankState.of(row, "bank");
    if (bank == BankState.SETTLED) {
      return Try.Result.SETTLED;
    }
    return bank == BankState.RETURNED && row.flag("returned")
        ? Try.Result.RETURNED
        : Try.Result.COLLECTED;
  }

  private DebtEntry.InList list(long id, Row row) throws SQLException {
    DebtEntry.InList list = lists.get(id);
    if (list == null) {
      list =
          new DebtEntry.InList(
              row.word("kind", ListKind.class),
              row.date("list_due_date"),
              row.date("collection_date"),
              row.number("stored_serial"),
              row.flag("named"),
              row.flag("held") || (row.flag("has_twin") && ReviewHolds.twinOf(tx, id).isPresent()),
              row.flag("cancelled_in_review"),
              row.timeOrNull("purged_at") != null);
      lists.put(id, list);
      listVersions.put(id, row.number("list_version"));
    }
    return list;
  }

  private DebtEntry.InBatch call(CallKey key, Row row) throws SQLException {
    DebtEntry.InBatch call = calls.get(key);
    if (call == null) {
      call =
          new DebtEntry.InBatch(
              row.text("workflow_id"),
              row.textOrNull("contradicted") != null,
              row.textOrNull("state") == null
                  ? null
                  : LowercaseEnum.find(AttemptState.class, row.text("state")).orElseThrow(),
              row.time("sent_at"),
              AttemptRow.isPastDeadline(row.time("deadline"), tx.now()),
              row.dateOrNull("charged_on"),
              row.number("call_version"));
      calls.put(key, call);
    }
    return call;
  }
}
