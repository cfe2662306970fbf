package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import winnow.ledger.Policy;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Overlap;
import winnow.ledger.store.AttemptRow;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Entries;
import winnow.ledger.store.Transitions;
import winnow.provider.Attempt;
import winnow.provider.Verdict;
import winnow.workflows.Outcome;

/** Claims a doubt for another send: the same attempt, the same bytes and the same key. */
final class Resends {
  /** Empty if it may not be sent again, and now waits for a person. */
  static Optional<Attempt> claim(Tx tx, BatchRow batch, AttemptRow attempt) {
    String obstacle = obstacle(tx, batch, attempt);
    if (obstacle != null) {
      VerdictEffects.park(
          tx,
          batch,
          attempt,
          new Verdict.Unclear(attempt.why() + " It is not resent, since " + obstacle + "."));
      return Optional.empty();
    }
    Instant deadline =
        Collections.min(
            List.of(tx.now().plus(tx.policy().timeout()), requireNonNull(attempt.keyUntil())));
    Transitions.resend(tx, attempt, deadline);
    return Optional.of(
        new Attempt(
            attempt.id(),
            attempt.sends() + 1,
            batch.workflowId(),
            Entries.of(tx, attempt),
            attempt.request(tx).orElseThrow(),
            deadline));
  }

  /**
   * If the first send never arrived, a resend is a charge. So it must not pass a hold or a
   * withdrawal.
   */
  private static @Nullable String obstacle(Tx tx, BatchRow batch, AttemptRow attempt) {
    Policy.Resending resending = tx.policy().resending();
    if (resending == null || !resending.scope().equals(attempt.keyScope())) {
      return "provider.url or provider.idempotency has changed";
    }
    if (batch.contradicted() != null) {
      return "an earlier call's late reply contradicts a decision";
    }
    List<Candidate> entries = Candidate.pendingIn(tx, batch);
    Collection<Debts.Found> debts =
        new Debts(tx).withHistory(batch, Outcome.PENDING, Overlap.POSSIBLE).values();
    Rivals rivals = new Rivals(tx, batch, Outcome.PENDING, entries, debts, Overlap.POSSIBLE);
    if (entries.stream()
        .flatMap(entry -> rivals.of(entry).stream())
        .anyMatch(rival -> rival.kind() == Rival.Kind.COLLECTED && !rival.returned())) {
      return "one of its entries has since been recorded as collected by another call";
    }
    for (Debts.Found found : debts) {
      if (found.debt().isWithdrawn() || found.debt().isInQuestion()) {
        return "one of its debts is withdrawn, or has a bank line in question";
      } else if (found.debt().isPaid()
          || (found.entry().lineage() == null && found.debt().wasEverReturned())) {
        return "one of its entries has since been recorded as collected by another call";
      }
    }
    return UsersOnHold.in(tx, batch).isEmpty() ? null : "one of its users is on hold";
  }

  private Resends() {}
}
