package winnow.ledger.store;

import static java.util.stream.Collectors.joining;

import java.sql.SQLException;
import java.time.LocalDate;
import java.util.List;
import java.util.stream.Stream;
import winnow.entry.AccountData;
import winnow.entry.Entry;
import winnow.entry.RefusedListException;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Row;
import winnow.ledger.db.Tx;
import winnow.workflows.Amounts;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.UserId;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Json;
import winnow.workflows.format.Text;

/**
 * What workflows are told of outcomes. It goes into history, so it is short and holds no fields.
 */
public final class WorkflowResults {
  private static final int LONGEST_REASON = 200;

  private static final String SUMS =
      Stream.concat(Stream.of("total"), Stream.of(Outcome.values()).map(Outcome::word))
          .map(count -> "SUM(" + count + ") AS " + count)
          .collect(joining(", "));

  public static Totals totals(Ledger ledger, BatchRef ref) {
    return ledger.snapshot(tx -> totals(tx, ref));
  }

  public static Amounts amounts(Tx tx, BatchRef ref) {
    return BatchAmounts.where(
        tx, "run_id = ? AND number BETWEEN ? AND ?", ref.list(), ref.first(), ref.last());
  }

  public static Totals totals(Tx tx, BatchRef ref) {
    ListRow list =
        ListRow.find(tx, ref.list())
            .orElseThrow(
                () ->
                    new RefusedListException(
                        "The totals are not known",
                        "this worker's ledger does not know the list, so it is another ledger or an old copy"));
    List<LeftOut> leftOut =
        leftOut(
            tx,
            "list_id = ? AND batch BETWEEN ? AND ? AND stored <> 'collected'",
            list.id(),
            ref.first(),
            ref.last());
    return counts(
            tx,
            list.collectionDate(),
            "list_id = ? AND number BETWEEN ? AND ?",
            list.id(),
            ref.first(),
            ref.last())
        .withLeftOut(leftOut);
  }

  /**
   * The counts, without who was left out, of the rows of {@code batch_now} that meet a condition.
   */
  public static Totals counts(Tx tx, LocalDate date, String condition, Object... args) {
    Tx.Mapper<Totals> totals =
        row ->
            new Totals(
                date,
                row.number("total"),
                row.number("collected"),
                row.number("rejected"),
                row.number("invalid"),
                row.number("skipped"),
                row.number("cancelled"),
                row.number("pending"),
                row.number("in_doubt"),
                List.of());
    return tx.find("SELECT " + SUMS + " FROM batch_now WHERE " + condition, totals, args)
        .orElseThrow();
  }

  /** The batch's last refusal, and who is left. */
  public static Step refusal(Tx tx, BatchRow batch) {
    AttemptRow refused =
        AttemptRow.where(
                tx,
                "list_id = ? AND batch = ? AND round = ?",
                batch.listId(),
                batch.number(),
                batch.filteredRound())
            .get(0);
    List<LeftOut> named =
        leftOut(
            tx,
            "list_id = ? AND batch = ? AND stored = 'rejected' AND attempt_id = ?",
            batch.listId(),
            batch.number(),
            refused.id());
    String left =
        tx.find(
                "SELECT COALESCE(STRING_AGG(user_id, ',' ORDER BY position), '') AS ids FROM entry WHERE list_id = ? AND batch = ? AND outcome = 'pending'",
                row -> row.text("ids"),
                batch.listId(),
                batch.number())
            .orElseThrow();
    return new Step.SendRest(
        refused.call(),
        named,
        Json.read("[" + left + "]").valueStream().map(UserId::new).toList(),
        null);
  }

  private static List<LeftOut> leftOut(Tx tx, String condition, Object... args) {
    return tx.list(
        "SELECT "
            + Entries.COLUMNS
            + ", list_id, batch, outcome, reason FROM entry_now WHERE "
            + condition
            + " ORDER BY position LIMIT "
            + LeftOut.LIMIT,
        row -> {
          Entry entry = row.entry();
          Outcome outcome = row.word("outcome", Outcome.class);
          String reason = row.textOrNull("reason");
          if (reason != null && outcome == Outcome.REJECTED) {
            reason = Text.line(withoutFields(tx, row, reason), LONGEST_REASON);
          }
          return entry.leftOut(outcome, reason);
        },
        args);
  }

  /** A name stands for all of a user's entries, so its reason may quote any of them. */
  private static String withoutFields(Tx tx, Row row, String reason) throws SQLException {
    return AccountData.blank(
        reason,
        tx.list(
            "SELECT "
                + Entries.COLUMNS
                + " FROM entry WHERE list_id = ? AND batch = ? AND user_key = ?",
            Row::entry,
            row.number("list_id"),
            row.integer("batch"),
            row.text("user_key")));
  }

  private WorkflowResults() {}
}
