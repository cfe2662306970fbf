package winnow.ledger.sending;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import winnow.entry.Entry;
import winnow.entry.Lineage;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Overlap;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.ledger.store.LookupRow;
import winnow.ledger.store.Transitions;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Verdict;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/**
 * Compares a reply or a look-up that comes after its attempt has ended with the record, and marks a
 * contradiction.
 */
final class LateReplies {
  /** For a reply to an attempt that was settled without it. */
  static void check(Tx tx, AttemptRow attempt, Attempt sent, Answer late) {
    Verdict verdict = late.verdict();
    // A send that charged nobody says nothing of a later one, and a 429 nothing of an earlier one.
    boolean coversEverySend =
        sent.send() < attempt.sends()
            ? !charged(sent.entries(), verdict).isEmpty()
            : attempt.sends() == 1 || verdict.isClear();
    if (verdict.kind() == Verdict.Kind.SUBMITTED
        || (coversEverySend && verdict.kind() != Verdict.Kind.UNCLEAR)) {
      compare(tx, attempt, sent.entries(), late, "A late reply");
    }
  }

  /** For a look-up of an attempt that was settled without it. */
  static void checkLookup(
      Tx tx, AttemptRow attempt, List<Entry> call, Verdict verdict, Instant calledAt) {
    compare(tx, attempt, call, new Answer(verdict, null, calledAt), "A look-up");
  }

  private static void compare(
      Tx tx, AttemptRow attempt, List<Entry> call, Answer late, String evidence) {
    Verdict verdict = late.verdict();
    BatchRow batch = BatchRow.of(tx, attempt);
    Set<Integer> recorded = Entries.collectedBy(tx, attempt);
    Set<Integer> charged = charged(call, verdict);
    String why =
        evidence
            + " contradicts "
            + (attempt.decided() == null ? "an earlier reply" : "the decision " + attempt.decided())
            + ". "
            + verdict.why();
    if (verdict.kind() == Verdict.Kind.SUBMITTED) {
      // The person decided that the call never arrived. They can still have it withdrawn before it
      // charges.
      if (!attempt.wasSubmitted() && recorded.isEmpty() && LookupRow.isDecidedDoubt(tx, attempt)) {
        Transitions.expectResult(tx, attempt, tx.now());
        Transitions.contradict(
            tx,
            batch,
            attempt,
            why + " Have the provider withdraw it, or it may still be charged.");
      }
    } else if (!charged.equals(recorded)) {
      Transitions.contradict(tx, batch, attempt, why);
      if (Transitions.markLateCharges(tx, batch, attempt, charged)) {
        recordCharges(tx, batch.reread(tx), attempt, call, late);
      }
    }
  }

  /**
   * Records what the reply says was charged, so that nobody sends it again. It undoes no charge.
   */
  private static void recordCharges(
      Tx tx, BatchRow batch, AttemptRow attempt, List<Entry> call, Answer late) {
    Transitions.noteCharge(tx, batch, attempt, attempt.chargeDay(tx.calendar(), late.at()));
    if (batch.mayBeCharging(tx)) {
      Outcomes.collectLateCharges(tx, batch);
      Outcomes.recount(tx, batch);
    } else {
      Outcomes.close(
          tx, batch, attempt.round(), VerdictEffects.rejections(call, late.verdict().reasons()));
      VerdictEffects.finish(tx, batch);
    }
  }

  /**
   * A refused attempt held nobody, so other lists were free to send its users. If it turns out to
   * have charged them, those who were sent again meanwhile may have paid twice.
   */
  static void checkForDoubleCharge(Tx tx, BatchRow batch, AttemptRow attempt, LocalDate chargedOn) {
    List<Candidate> collected = Candidate.of(tx, batch, Outcome.COLLECTED);
    Map<Integer, Debts.Found> debts =
        new Debts(tx).withHistory(batch, Outcome.COLLECTED, Overlap.POSSIBLE);
    Rivals rivals =
        new Rivals(tx, batch, Outcome.COLLECTED, collected, debts.values(), Overlap.POSSIBLE);
    List<Rival> again = new ArrayList<>();
    for (Candidate candidate : collected) {
      Debts.Found copy =
          candidate.lineage() == null ? null : debts.get(candidate.entry().position());
      rivals.of(candidate).stream()
          .filter(rival -> !Screening.isReturnThatNoLongerCounts(rival, copy))
          .filter(rival -> repeats(batch, candidate, chargedOn, rival))
          .findFirst()
          .ifPresent(again::add);
    }
    if (!again.isEmpty()) {
      Transitions.contradict(
          tx,
          batch,
          attempt,
          "This call turns out to have charged, and "
              + Text.entries(again.size())
              + " of it went out again meanwhile, as in "
              + again.get(0).workflowId()
              + ".");
    }
  }

  /** Whether the rival was charged before the entry's own date, and so paid an earlier debt. */
  private static boolean precedes(Rival rival, BatchRow batch, Candidate candidate) {
    LocalDate chargedOn = rival.other().chargedOn();
    Lineage lineage = candidate.lineage();
    return chargedOn != null
        && chargedOn.isBefore(batch.collectionDate())
        && (lineage == null || chargedOn.isBefore(lineage.screenFrom()));
  }

  /** Whether promise 1 would have kept the rival out, had the charge been on record. */
  private static boolean repeats(
      BatchRow batch, Candidate charged, LocalDate chargedOn, Rival rival) {
    return rival.kind() != Rival.Kind.REJECTED
        && ((charged.entry().reference() != null && rival.entry().reference() != null)
            || (!chargedOn.isBefore(rival.other().list().collectionDate())
                && !precedes(rival, batch, charged))
            || rival.other().dueDate().equals(charged.dueDate(batch)));
  }

  private static Set<Integer> charged(List<Entry> call, Verdict verdict) {
    return IntStream.range(0, call.size())
        .filter(index -> verdict.othersCharged() && !verdict.reasons().containsKey(index))
        .mapToObj(index -> call.get(index).position())
        .collect(toSet());
  }

  private LateReplies() {}
}
