package winnow.ledger.sending;

import static java.util.stream.Collectors.toSet;

import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import winnow.entry.Entry;
import winnow.ledger.db.Tx;
import winnow.ledger.operator.Cancellations;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.ledger.store.Outbox;
import winnow.ledger.store.Transitions;
import winnow.provider.Answer;
import winnow.provider.Attempt;
import winnow.provider.Verdict;
import winnow.workflows.Cause;

/** A reply that comes after its attempt was settled, and says something else. */
final class LateReplies {
  static void check(Tx tx, AttemptRow attempt, Attempt sent, Answer late) {
    Verdict verdict = late.verdict();
    Set<Integer> charged = charged(sent.entries(), verdict);
    // A send that charged nobody says nothing of a later one, and a 429 nothing of an earlier one.
    boolean speaksForAll =
        sent.send() < attempt.sends()
            ? !charged.isEmpty()
            : attempt.sends() == 1 || verdict.isClear();
    if (verdict instanceof Verdict.Unclear
        || !speaksForAll
        || charged.equals(Entries.collectedBy(tx, attempt))) {
      return;
    }
    BatchRow batch = BatchRow.of(tx, attempt);
    String why =
        "A late reply contradicts "
            + (attempt.decided() == null ? "an earlier one" : "the decision " + attempt.decided())
            + ". "
            + verdict.why();
    tx.update("UPDATE attempt SET why = ? WHERE id = ?", why, attempt.id());
    batch.set(tx, "contradicted = ?", attempt.id());
    Outbox.attentionNeeded(tx, batch, Cause.CONTRADICTED, attempt.id(), why);
    if (Entries.markLate(tx, batch, attempt, charged)) {
      believe(tx, batch.reread(tx), attempt, sent.entries(), late);
    }
  }

  /**
   * Records what the reply says was charged, so that nobody sends it again. It undoes no charge.
   */
  private static void believe(
      Tx tx, BatchRow batch, AttemptRow attempt, List<Entry> call, Answer late) {
    Entries.charge(tx, batch, attempt, Transitions.dayOf(tx, attempt, late.at()));
    if (batch.isHeld(tx)) {
      Entries.collectLate(tx, batch);
      Entries.recount(tx, batch);
    } else {
      Entries.close(
          tx, batch, attempt.round(), Transitions.rejections(call, late.verdict().reasons()));
      Cancellations.close(tx, batch);
    }
  }

  private static Set<Integer> charged(List<Entry> call, Verdict verdict) {
    return IntStream.range(0, call.size())
        .filter(index -> verdict.othersCharged() && !verdict.reasons().containsKey(index))
        .mapToObj(index -> call.get(index).position())
        .collect(toSet());
  }

  private LateReplies() {}
}
