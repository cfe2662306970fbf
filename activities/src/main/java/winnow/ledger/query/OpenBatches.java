package winnow.ledger.query;

import static java.util.Objects.requireNonNull;

import java.time.LocalDate;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.sending.NextStep;
import winnow.ledger.sending.Submissions;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.BatchState;
import winnow.ledger.store.ListRow;
import winnow.ledger.store.WorkflowResults;
import winnow.workflows.Cause;
import winnow.workflows.Totals;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;
import winnow.workflows.advice.Advice;
import winnow.workflows.format.Text;

/** What is open now, for {@code status}, {@code --wait} and the metrics. */
public record OpenBatches(Ledger ledger) {
  /**
   * A batch with open entries, or with a contradiction.
   *
   * @param obstacle null while it is queued, or in a call
   * @param submitted whether the provider has its call. It then needs no workflow until the result
   *     comes
   * @param replaced whether a newer list has taken over its workflow's ID
   * @param hasReply whether its last attempt has a stored reply
   * @param settled whether it is in doubt, and the bank has settled a debit of that call or look-up
   *     page
   */
  public record OpenBatch(
      String runId,
      String workflowId,
      String listWorkflowId,
      LocalDate collectionDate,
      int open,
      boolean started,
      boolean submitted,
      boolean replaced,
      boolean cancelled,
      boolean hasReply,
      boolean settled,
      @Nullable Step obstacle) {
    /** What a person can do about this batch. It must be parked, and have an attempt. */
    public Advice advice(boolean hasWorkflow) {
      Step.Parked parked = parked().orElseThrow();
      String attempt = requireNonNull(parked.call()).attempt();
      return Advice.on(
          parked.cause(),
          new Advice.ParkedCall(workflowId, attempt, !hasWorkflow, cancelled, hasReply, settled));
    }

    /** Names this batch, its cause and its attempt. It must be parked, and have an attempt. */
    public String headline() {
      Step.Parked parked = parked().orElseThrow();
      Call call = requireNonNull(parked.call());
      return "Needs attention: %s, %s, cause %s, attempt %s"
          .formatted(
              workflowId, Text.entries(call.entries()), parked.cause().word(), call.attempt());
    }

    public Optional<Step.Parked> parked() {
      return obstacle instanceof Step.Parked parked ? Optional.of(parked) : Optional.empty();
    }
  }

  public List<OpenBatch> open() {
    return open("TRUE");
  }

  public List<OpenBatch> openOf(String runId) {
    return open("run_id = ?", runId);
  }

  private List<OpenBatch> open(String condition, Object... args) {
    String open = BatchRow.OPEN + " AND " + condition + " ORDER BY list_id, number";
    return ledger.snapshot(
        tx -> {
          NextStep nextStep = new NextStep(tx);
          return BatchRow.where(tx, open, args).stream()
              .map(batch -> of(tx, nextStep, batch))
              .toList();
        });
  }

  private static OpenBatch of(Tx tx, NextStep nextStep, BatchRow batch) {
    String newerLists = "SELECT COUNT(*) FROM list WHERE workflow_id = ? AND id > ?";
    return new OpenBatch(
        batch.runId(),
        batch.workflowId(),
        batch.listWorkflowId(),
        batch.collectionDate(),
        batch.open(),
        batch.round() > 0,
        batch.state(tx) == BatchState.SUBMITTED,
        batch.workflowId().equals(batch.listWorkflowId())
            && tx.count(newerLists, batch.workflowId(), batch.listId()) > 0,
        batch.stoppedBy() != null,
        hasReply(tx, batch),
        isSettledDoubt(tx, batch),
        obstacle(tx, nextStep, batch));
  }

  static boolean isSettledDoubt(Tx tx, BatchRow batch) {
    return batch
        .attempt(tx)
        .filter(
            last -> last.state() == AttemptState.IN_DOUBT && BankFacts.hasSettledDebit(tx, last))
        .isPresent();
  }

  /** Whether {@code recheck} would have anything to read. */
  static boolean hasReply(Tx tx, BatchRow batch) {
    return batch.attemptId() != null
        && tx.exists(
            "SELECT 1 FROM reply WHERE attempt_id = ? AND status IS NOT NULL UNION ALL SELECT 1 FROM lookup_page WHERE attempt_id = ?",
            batch.attemptId(),
            batch.attemptId());
  }

  private static @Nullable Step obstacle(Tx tx, NextStep nextStep, BatchRow batch) {
    AttemptRow attempt = batch.attempt(tx).orElse(null);
    if (attempt != null && attempt.hasLapsed(tx.now())) { // No worker has recorded that yet.
      if (attempt.state() == AttemptState.SUBMITTED) {
        return new Step.Parked(Cause.IN_DOUBT, Submissions.whyGivenUp(tx, attempt), attempt.call());
      }
      return attempt.isInTimeToResend(tx.now())
          ? new Step.Waiting(
              "No reply was stored in time. A worker will resend it under its key.", null)
          : new Step.Parked(Cause.IN_DOUBT, "No clear reply was stored in time.", attempt.call());
    }
    return attempt != null && attempt.state() == AttemptState.CALLING
        ? null
        : nextStep.obstacle(batch, attempt).orElse(null);
  }

  /** The list that this run received, once it is stored. */
  public Optional<AssignedBatches> list(String runId) {
    return ledger.read(tx -> ListRow.find(tx, runId).map(ListRow::allBatches));
  }

  /** The batches of the newest run of this workflow. A run ID names an older list. */
  public Optional<BatchRef> batchesOf(String workflowId) {
    return ledger.read(tx -> ofList(tx, workflowId).or(() -> ofChild(tx, workflowId)));
  }

  private static Optional<BatchRef> ofList(Tx tx, String id) {
    String sql =
        "SELECT run_id FROM stored_list WHERE workflow_id = ? OR run_id = ? ORDER BY id DESC LIMIT 1";
    return tx.find(sql, row -> row.text("run_id"), id, id).flatMap(runId -> ofRun(tx, runId));
  }

  private static Optional<BatchRef> ofChild(Tx tx, String workflowId) {
    return BatchRow.where(tx, "workflow_id = ?", workflowId).stream()
        .findAny()
        .flatMap(batch -> ofRun(tx, batch.runId()).map(all -> all.batch(batch.number())));
  }

  private static Optional<BatchRef> ofRun(Tx tx, String runId) {
    return ListRow.find(tx, runId).map(list -> list.allBatches().batch());
  }

  /** A list's counts, without who was left out: quick enough for a progress bar. */
  public Totals counts(AssignedBatches list) {
    return ledger.read(
        tx -> WorkflowResults.counts(tx, list.collectionDate(), "run_id = ?", list.batch().list()));
  }
}
