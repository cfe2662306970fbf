package winnow.ledger.sending;

import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.LookupRow;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Reply;
import winnow.provider.Verdict;
import winnow.workflows.activity.BatchRef;
import winnow.workflows.activity.Step;

/** The second of a call's two transactions: it stores the raw reply, and what follows from it. */
public record ReplyRecorder(Ledger ledger) {
  /**
   * Can be repeated, and can come late. Returns the batch's next step, unless finding that takes a
   * claim.
   */
  public Optional<Step> record(BatchRef ref, Attempt attempt, Answer answer) {
    return ledger.write(
        tx -> {
          record(tx, attempt, answer);
          return NextStep.of(tx, ref, BatchRow.find(tx, ref).orElse(null));
        });
  }

  /** Puts in doubt each attempt whose time is up, whether or not a workflow is there to ask. */
  public void sweep() {
    Function<Tx, List<AttemptRow>> lapsed =
        tx ->
            AttemptRow.where(
                    tx,
                    "state IN ('calling', 'resending') OR (state = 'submitted' AND result_due < ?)",
                    tx.now())
                .stream()
                .filter(attempt -> attempt.hasLapsed(tx.now()))
                .toList();
    if (!ledger.read(lapsed).isEmpty()) {
      ledger.change(tx -> lapsed.apply(tx).forEach(attempt -> VerdictEffects.lapse(tx, attempt)));
    }
  }

  static void record(Tx tx, Attempt sent, Answer answer) {
    Verdict verdict = answer.verdict();
    Reply reply = answer.reply();
    AttemptRow attempt = AttemptRow.find(tx, sent.id()).orElse(null);
    if (attempt == null) {
      Brake.pull(
          tx,
          "the ledger has lost attempt "
              + sent.id()
              + " of "
              + sent.workflowId()
              + ", whose verdict was "
              + verdict.word());
      return;
    }
    if (tx.count("SELECT COUNT(purged_at) FROM list WHERE id = ?", attempt.listId()) > 0) {
      // Its entries are gone, so there is nothing to compare the reply with, and none to keep it
      // for.
      if (verdict.othersCharged()) {
        Brake.pull(
            tx,
            "a reply for the purged batch "
                + sent.workflowId()
                + " came late, and says that it was charged");
      }
      return;
    }
    int stored =
        tx.update(
            "INSERT INTO reply VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO NOTHING",
            sent.id(),
            sent.send(),
            answer.at(),
            verdict.word(),
            verdict.why(),
            reply == null ? null : reply.status(),
            reply == null ? null : reply.body(),
            reply == null ? null : reply.location());
    if (stored == 0) {
      return; // The commit before this one went through after all.
    }

    if (verdict instanceof Verdict.Submitted submitted && !LookupRow.of(tx, attempt).hasResult()) {
      LookupRow.startAfterSubmittedReply(
          tx, attempt, Collections.min(List.of(submitted.retryAfter(), submitted.giveUpAfter())));
    }
    apply(tx, attempt, sent, answer);
  }

  private static void apply(Tx tx, AttemptRow attempt, Attempt sent, Answer answer) {
    Verdict verdict = answer.verdict();
    Reply reply = answer.reply();
    if (attempt.state() == AttemptState.ENDED) {
      LateReplies.check(tx, attempt, sent, answer);
    } else if (!verdict.isClear()
        && (attempt.wasSubmitted() || attempt.state() == AttemptState.PARKED)) {
      return; // A look-up or another send's reply has already given a clearer answer.
    } else if (verdict.kind() == Verdict.Kind.SUBMITTED) {
      VerdictEffects.apply(tx, attempt, sent.entries(), verdict, answer.at());
    } else if (sent.send() < attempt.sends() && verdict.kind() != Verdict.Kind.ACCEPTED) {
      return; // A later send may have been charged, whatever this one was told.
    } else if (attempt.sends() > 1 && !verdict.isClear()) {
      // A 429 or a 401 is about this send only. An earlier one may have been charged.
      VerdictEffects.doubt(
          tx,
          attempt,
          new Verdict.Unclear(
              "It was sent " + attempt.sends() + " times with no clear reply. " + verdict.why()),
          reply == null ? Duration.ZERO : reply.retryAfter());
    } else if (verdict.kind() == Verdict.Kind.UNCLEAR) {
      VerdictEffects.doubt(
          tx, attempt, verdict, reply == null ? Duration.ZERO : reply.retryAfter());
    } else {
      VerdictEffects.apply(tx, attempt, sent.entries(), verdict, answer.at());
    }
  }
}
