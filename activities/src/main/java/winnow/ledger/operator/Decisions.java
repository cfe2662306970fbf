package winnow.ledger.operator;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import winnow.entry.Entry;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.sending.ReplyRecorder;
import winnow.ledger.sending.StoredReplies;
import winnow.ledger.sending.Submissions;
import winnow.ledger.sending.VerdictEffects;
import winnow.ledger.store.Act;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.ledger.store.Transitions;
import winnow.provider.Answer;
import winnow.provider.CallEntries;
import winnow.provider.Protocol;
import winnow.provider.RejectionMatcher;
import winnow.provider.Verdict;
import winnow.workflows.Decision;
import winnow.workflows.Resolution;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.DecisionResult;
import winnow.workflows.format.Text;

/**
 * A person's decisions. One is stored against its attempt once, and only while that waits for a
 * person, so a stale, repeated or replayed decision changes nothing.
 */
public record Decisions(Ledger ledger, Protocol protocol) {
  private static final Logger LOG = LoggerFactory.getLogger(Decisions.class);

  /** Decides an attempt of one of these batches. */
  public DecisionResult decide(BatchRef ref, Resolution resolution) {
    return decide(
        resolution,
        true,
        batch ->
            batch.runId().equals(ref.list())
                && batch.number() >= ref.first()
                && batch.number() <= ref.last());
  }

  /**
   * Decides an attempt of this workflow or its children. In bulk, a reply may not reject every
   * entry of a large call, since nobody has read it.
   */
  public DecisionResult decide(String workflowId, Resolution resolution, boolean inBulk) {
    return decide(
        resolution,
        !inBulk,
        batch ->
            batch.workflowId().equals(workflowId) || batch.listWorkflowId().equals(workflowId));
  }

  /** What {@code recheck} would make of this attempt now. It changes nothing. */
  public Verdict reread(String attemptId, boolean inBulk) {
    return ledger.snapshot(
        tx ->
            StoredReplies.of(tx, AttemptRow.find(tx, attemptId).orElseThrow(), protocol, !inBulk)
                .verdict());
  }

  private DecisionResult decide(
      Resolution resolution, boolean allowFullRejection, Predicate<BatchRow> isOwn) {
    new ReplyRecorder(ledger).sweep();
    return ledger.write(
        tx -> {
          AttemptRow attempt =
              AttemptRow.find(tx, Text.line(resolution.attempt(), 36)).orElse(null);
          BatchRow batch = attempt == null ? null : BatchRow.of(tx, attempt);
          if (attempt == null || batch == null || !isOwn.test(batch)) {
            return DecisionResult.notTaken(
                "this workflow has no attempt %s. `winnow status` shows the right one"
                    .formatted(Text.line(resolution.attempt(), 60)));
          }
          DecisionResult result = checkAndApply(tx, batch, attempt, resolution, allowFullRejection);
          if (result.taken()) {
            record(tx, batch, attempt, resolution);
          }
          return result;
        });
  }

  private static void record(Tx tx, BatchRow batch, AttemptRow attempt, Resolution resolution) {
    String decision = resolution.decision().word();
    String by = resolution.by();
    Transitions.noteDecision(tx, attempt, resolution.decision(), by);
    new Act(by, resolution.note())
        .record(
            tx,
            "resolve " + decision,
            batch.workflowId(),
            attempt.id(),
            null,
            batch.collectionDate());
    String workflow = Text.line(batch.workflowId(), 1000);
    tx.afterCommit(
        () ->
            LOG.info(
                "decision={} workflow={} attempt={} by={}", decision, workflow, attempt.id(), by));
  }

  private DecisionResult checkAndApply(
      Tx tx,
      BatchRow batch,
      AttemptRow attempt,
      Resolution resolution,
      boolean allowFullRejection) {
    Decision decision = resolution.decision();
    if (!resolution.without().isEmpty()
        && decision != Decision.COLLECTED
        && decision != Decision.RETRY) {
      return DecisionResult.notTaken("only collected and retry take `without`");
    }
    if (resolution.reason() != null && resolution.without().isEmpty()) {
      return DecisionResult.notTaken("`reason` is for the entries in `without`, and none is named");
    }
    if (attempt.id().equals(batch.contradicted())) {
      return acknowledgeContradiction(tx, batch, attempt, decision);
    }
    if (!attempt.state().waitsForAPerson()) {
      return DecisionResult.notTaken(
          attempt.decided() != null
              ? "this attempt was decided already (" + attempt.decided() + ")"
              : "this attempt does not wait for a person: it is " + attempt.state().word());
    }
    // With a settled entry cancel is refused, and only retry can leave that entry out. The batch's
    // other entries are still cancelled.
    if (decision == Decision.RETRY
        && batch.stoppedBy() != null
        && BankFacts.settledPositions(tx, attempt).isEmpty()) {
      return DecisionResult.notTaken(
          "this batch was cancelled by %s, so it cannot be sent again. If the call charged nobody, decide cancel"
              .formatted(batch.stoppedBy()));
    }
    if (decision == Decision.RECHECK) {
      return recheck(tx, batch, attempt, allowFullRejection);
    }
    if (decision == Decision.COLLECTED && attempt.state() != AttemptState.IN_DOUBT) {
      return DecisionResult.notTaken(
          "collected is only for a doubt, and this call is known to have charged nobody");
    }
    if (decision != Decision.COLLECTED && BankFacts.hasSettledDebit(tx, attempt)) {
      return DecisionResult.notTaken(
          "the bank has settled a debit of this call, so it did charge. Decide `collected`, and name in `without` any entry that was not charged");
    }
    return endAttempt(tx, batch, attempt, resolution);
  }

  private static DecisionResult endAttempt(
      Tx tx, BatchRow batch, AttemptRow attempt, Resolution resolution) {
    CallEntries call = Entries.of(tx, attempt);
    RejectionMatcher matcher = new RejectionMatcher(call);
    Map<Integer, String> without = new TreeMap<>();
    for (String name : resolution.without()) {
      Set<Integer> matches = matcher.matching(name);
      if (matches.size() != 1) {
        return DecisionResult.notTaken(
            "\"%s\" in `without` matches %s entries of the call, and must match one"
                .formatted(Text.line(name, 256), matches.size()));
      }
      without.put(
          matches.iterator().next(),
          requireNonNullElse(resolution.reason(), "not charged, says " + resolution.by()));
    }
    if (resolution.decision() != Decision.COLLECTED && attempt.holdsUsers()) {
      Optional<Entry> paid = settledEntry(tx, attempt, call, without.keySet());
      if (paid.isPresent()) {
        return DecisionResult.notTaken(
            "the bank has settled the debt of user "
                + paid.get().userId()
                + ", who is in this call. If the call charged, decide `collected`."
                + " If that money came another way, decide `retry` and name the entry in `without`");
      }
    }
    if (resolution.decision() == Decision.CANCEL) {
      Transitions.stop(tx, List.of(batch), resolution.by());
    }
    boolean collected = resolution.decision() == Decision.COLLECTED;
    Transitions.end(tx, attempt);
    // With no clear reply, the call may have gone on until its deadline, and crossed midnight.
    VerdictEffects.recordOutcomes(
        tx,
        batch.reread(tx),
        attempt,
        call.entries(),
        new Verdict.Named(without, collected),
        attempt.deadline());

    String rest = Text.entries(call.size() - without.size());
    return new DecisionResult(
        true,
        (collected
                ? "Recorded as collected: "
                : resolution.decision() == Decision.CANCEL || batch.stoppedBy() != null
                    ? "Cancelled: "
                    : "To be sent again: ")
            + rest
            + (without.isEmpty() ? "." : ". Rejected: " + without.size() + "."));
  }

  /** A settlement by reference or by user does not prove the call, but that debt is paid. */
  private static Optional<Entry> settledEntry(
      Tx tx, AttemptRow attempt, CallEntries call, Set<Integer> leftOut) {
    Set<Integer> settled = BankFacts.settledPositions(tx, attempt);
    List<Entry> entries = call.entries();
    return IntStream.range(0, entries.size())
        .filter(index -> !leftOut.contains(index))
        .mapToObj(entries::get)
        .filter(entry -> settled.contains(entry.position()))
        .findFirst();
  }

  private DecisionResult recheck(
      Tx tx, BatchRow batch, AttemptRow attempt, boolean allowFullRejection) {
    Answer answer = StoredReplies.of(tx, attempt, protocol, allowFullRejection);
    Verdict verdict = answer.verdict();
    if (verdict instanceof Verdict.Submitted submitted
        && Submissions.startByRecheck(tx, attempt, submitted, answer)) {
      return new DecisionResult(true, verdict.why() + " Winnow looks it up.");
    }
    if (!verdict.isClear() && !(verdict.kind() == Verdict.Kind.CLOSED && batch.closedDays() == 0)) {
      return new DecisionResult(
          false, "The batch stays parked, and no decision was made. " + verdict.why());
    }
    VerdictEffects.applyLate(tx, attempt, Entries.of(tx, attempt).entries(), verdict, answer.at());
    return new DecisionResult(true, verdict.why());
  }

  /**
   * What the late reply says was charged is on record by now. The decision only records that a
   * person has seen it.
   */
  private static DecisionResult acknowledgeContradiction(
      Tx tx, BatchRow batch, AttemptRow attempt, Decision decision) {
    if (decision != Decision.RECHECK) {
      return DecisionResult.notTaken(
          "this attempt has ended, and a late reply contradicts that. Only recheck applies");
    }
    if (batch.mayBeCharging(tx)) {
      return DecisionResult.notTaken(
          "the batch's newer attempt " + batch.attemptId() + " must end first");
    }
    Transitions.acknowledgeContradiction(tx, batch);
    return new DecisionResult(true, "Recorded as reconciled. " + attempt.why());
  }
}
