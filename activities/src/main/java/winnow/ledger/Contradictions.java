package winnow.ledger;

import static java.util.stream.Collectors.toSet;

import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import winnow.entry.Entry;
import winnow.provider.Answer;
import winnow.provider.Verdict;
import winnow.workflows.Cause;
import winnow.workflows.Outcome;

/** A reply that comes after its attempt was settled, and says something else. */
final class Contradictions {
  static void check(Tx tx, AttemptRow attempt, List<Entry> call, Answer late) {
    Verdict verdict = late.verdict();
    if (verdict instanceof Verdict.Unclear || (attempt.sends() > 1 && !verdict.isClear())) {
      return;
    }
    if (charged(call, verdict).equals(Entries.collectedBy(tx, attempt))) {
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
    // A newer call's entries must stay as they are until it is settled.
    if (!batch.isHeld(tx)) {
      believe(tx, batch, attempt, call, verdict, late.at());
    }
  }

  /**
   * Records what the reply says was charged, so that nobody sends it again. It undoes no charge.
   */
  static void believe(
      Tx tx, BatchRow batch, AttemptRow attempt, List<Entry> call, Verdict verdict, Instant at) {
    Set<Integer> charged = charged(call, verdict);
    if (Entries.collectedBy(tx, attempt).containsAll(charged)) {
      return;
    }
    Entries.close(
        tx,
        batch,
        attempt.round(),
        charged.stream()
            .map(position -> new Entries.Closing(position, Outcome.COLLECTED, null))
            .toList());
    Entries.close(tx, batch, attempt.round(), Verdicts.rejections(call, verdict.reasons()));
    Entries.charge(tx, batch, attempt, Verdicts.dayOf(tx, attempt, at));
    Cancellations.close(tx, batch);
  }

  private static Set<Integer> charged(List<Entry> call, Verdict verdict) {
    return IntStream.range(0, call.size())
        .filter(index -> verdict.othersCharged() && !verdict.reasons().containsKey(index))
        .mapToObj(index -> call.get(index).position())
        .collect(toSet());
  }

  private Contradictions() {}
}
