package winnow.ledger.query;

import static java.util.stream.Collectors.toSet;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BatchAmounts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.ListRow;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Totals;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

/** Reads what a run's page in the Web UI shows. It goes into history, so it names no user. */
public record RunOverviews(Ledger ledger) {
  /** The most decisions, and the most reasons to wait, that a page lists. */
  private static final int MOST_LINES = 5;

  private static final String IN_RANGE = "list_id = ? AND number BETWEEN ? AND ?";

  /** Empty if the ledger does not know the list. */
  public Optional<RunOverview> of(BatchRef ref) {
    List<RunOverview.Wait> waits = ref.size() == 1 ? List.of() : waits(ref);
    return ledger.snapshot(
        tx -> ListRow.find(tx, ref.list()).map(list -> overview(tx, list, ref, waits)));
  }

  private static RunOverview overview(
      Tx tx, ListRow list, BatchRef ref, List<RunOverview.Wait> waits) {
    Object[] range = {list.id(), ref.first(), ref.last()};
    Totals counts = WorkflowResults.counts(tx, list.collectionDate(), IN_RANGE, range);
    List<String> cancelledBy =
        tx.list(
            "SELECT DISTINCT stopped_by FROM batch WHERE stopped_by IS NOT NULL AND "
                + IN_RANGE
                + " ORDER BY 1",
            row -> row.text("stopped_by"),
            range);
    boolean single = ref.size() == 1;
    BatchRow open = single && counts.open() > 0 ? BatchRow.get(tx, list.id(), ref.first()) : null;
    List<String> acts = new ArrayList<>();
    cancelledBy.forEach(by -> acts.add(cancel(tx, list, ref, by)));
    acts.addAll(approvals(tx, list));
    acts.addAll(decisions(tx, single, range));
    return new RunOverview(
        counts,
        single && !cancelledBy.isEmpty(),
        open != null && OpenBatches.hasReply(tx, open),
        open != null && OpenBatches.isSettledDoubt(tx, open),
        Brake.reason(tx).isPresent(),
        acts.stream().limit(MOST_LINES).toList(),
        waits,
        BatchAmounts.where(tx, IN_RANGE, range),
        Brake.isOnSinceAdoption(tx),
        returned(Returns.where(tx, IN_RANGE, range)));
  }

  private static @Nullable String returned(Returns returns) {
    return returns.entries() == 0
        ? null
        : "The bank has returned "
            + Text.number(returns.entries())
            + " of those collected"
            + (returns.sums().isEmpty() ? "." : ", " + Text.money(returns.sums()) + ".");
  }

  /** The act names whichever workflow the person named: the batch's own, or its list's. */
  private static String cancel(Tx tx, ListRow list, BatchRef ref, String by) {
    return "Cancelled by "
        + by
        + tx.find(
                """
          SELECT a.acted_at FROM act a JOIN batch_now b ON a.workflow_id IN (b.workflow_id, b.list_workflow_id, b.run_id)
          WHERE a.collection_date = ? AND a.action = 'cancel' AND a.acted_by = ? AND a.acted_at >= b.stored_at
            AND b.list_id = ? AND b.number BETWEEN ? AND ?
          ORDER BY a.id LIMIT 1
          """,
                row -> ", on " + tx.calendar().show(row.time("acted_at")),
                list.collectionDate(),
                by,
                list.id(),
                ref.first(),
                ref.last())
            .orElse("")
        + ".";
  }

  /**
   * Every call's activity reads the overview, so acts are read only for a list that had a review.
   */
  private static List<String> approvals(Tx tx, ListRow list) {
    return !tx.exists("SELECT 1 FROM list WHERE id = ? AND review IS NOT NULL", list.id())
        ? List.of()
        : tx.list(
            """
          SELECT a.acted_by, a.acted_at FROM act a JOIN list l ON l.workflow_id = a.workflow_id
          WHERE l.id = ? AND a.collection_date = ? AND a.action = 'approve' AND a.acted_at >= l.stored_at
          ORDER BY a.id LIMIT 2
          """,
            row ->
                "Approved by %s, on %s."
                    .formatted(row.text("acted_by"), tx.calendar().show(row.time("acted_at"))),
            list.id(),
            list.collectionDate());
  }

  /** Newest first. */
  private static List<String> decisions(Tx tx, boolean single, Object[] range) {
    return tx.list(
        "SELECT batch, round, decision, decided_by, decided_at FROM attempt"
            + " WHERE list_id = ? AND batch BETWEEN ? AND ? AND decision IS NOT NULL"
            + " ORDER BY decided_at DESC LIMIT "
            + MOST_LINES,
        row ->
            "%s decided %s for call %s%s, on %s."
                .formatted(
                    row.text("decided_by"),
                    row.text("decision"),
                    row.integer("round"),
                    single ? "" : " of batch " + row.integer("batch"),
                    tx.calendar().show(row.time("decided_at"))),
        range);
  }

  private List<RunOverview.Wait> waits(BatchRef ref) {
    Set<String> own =
        IntStream.rangeClosed(ref.first(), ref.last())
            .mapToObj(number -> ref.batch(number).childId())
            .collect(toSet());
    Map<String, RunOverview.Wait> byReason = new LinkedHashMap<>();
    for (OpenBatches.OpenBatch batch : new OpenBatches(ledger).openOf(ref.list())) {
      RunOverview.Wait wait = own.contains(batch.workflowId()) ? waitOf(batch) : null;
      if (wait != null) {
        byReason.merge(
            wait.why(),
            wait,
            (first, next) ->
                new RunOverview.Wait(
                    first.cause(), first.why(), first.batches() + 1, first.firstWorkflowId()));
      }
    }
    return byReason.values().stream()
        .sorted(Comparator.comparing(wait -> wait.cause() == null))
        .limit(MOST_LINES)
        .toList();
  }

  private static RunOverview.@Nullable Wait waitOf(OpenBatches.OpenBatch batch) {
    if (batch.obstacle() instanceof Step.Parked parked) {
      return new RunOverview.Wait(parked.cause(), parked.why(), 1, batch.workflowId());
    }
    return batch.obstacle() instanceof Step.Waiting waiting
        ? new RunOverview.Wait(null, waiting.why(), 1, batch.workflowId())
        : null;
  }
}
