package winnow.ledger.sending;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.DebtEntry;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.debt.Overlap;
import winnow.ledger.debt.SendRule;
import winnow.ledger.debt.ShortfallRule;
import winnow.ledger.debt.Try;
import winnow.ledger.intake.BatchCutter;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Closing;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.workflows.Outcome;

/**
 * Which of a batch's pending entries may be sent now. {@link SendRule} judges each entry's own
 * debt. Promise 1 then keeps it out for any other entry that may be the same debt.
 */
final class Screening {
  private final Tx tx;
  private final BatchRow batch;
  private final Rivals rivals;
  private final Map<Integer, Debts.Found> debts;
  private final Map<String, String> holds;
  private final Map<String, Entry> firstOfUser = new HashMap<>();
  private final Set<String> references = new HashSet<>();
  private final List<Closing> keptOut = new ArrayList<>();
  private final Map<Integer, Integer> newTryNumbers = new HashMap<>();
  private @Nullable String waitFor;

  /** {@code candidates} are all the batch's pending entries. */
  Screening(Tx tx, BatchRow batch, List<Candidate> candidates) {
    this.tx = tx;
    this.batch = batch;
    Overlap overlap = Overlap.of(tx, batch);
    this.debts = new Debts(tx).withHistory(batch, Outcome.PENDING, overlap);
    this.rivals = new Rivals(tx, batch, Outcome.PENDING, candidates, debts.values(), overlap);
    this.holds = UsersOnHold.in(tx, batch);
    for (Candidate candidate : candidates) {
      Debts.Found found = debts.get(candidate.entry().position());
      Closing closing = screen(candidate, found);
      if (closing != null) {
        keptOut.add(closing);
      } else if (found != null && found.debt().tries().size() + 1 != candidate.tryNumber()) {
        newTryNumbers.put(candidate.entry().position(), found.debt().tries().size() + 1);
      }
    }
  }

  /** The entries that must not be sent, with their outcomes. */
  List<Closing> keptOut() {
    return keptOut;
  }

  /**
   * By position, the try numbers that differ from those on record, since other lists have sent the
   * debt.
   */
  Map<Integer, Integer> newTryNumbers() {
    return newTryNumbers;
  }

  /**
   * A workflow whose call in flight holds one of the batch's users. That call's result decides
   * whether the user is skipped, so until it ends nothing may be sent and {@link #keptOut} is not
   * applied.
   */
  @Nullable String waitFor() {
    return waitFor;
  }

  /** {@code found} is null if the entry is all that is known of its debt. */
  private @Nullable Closing screen(Candidate candidate, Debts.@Nullable Found found) {
    Entry entry = candidate.entry();
    if (rivals.belongsToAnotherUser(candidate)) {
      return new Closing(entry.position(), Outcome.INVALID, ListSorter.OTHER_USER);
    }
    boolean onHold = holds.containsKey(entry.userKey());
    Obstacle obstacle =
        found != null ? SendRule.atTheClaim(tx, found, onHold) : onHold ? Obstacle.ON_HOLD : null;
    Rival rival =
        obstacle == Obstacle.PAID || obstacle == Obstacle.WITHDRAWN
            ? null
            : strongestRival(candidate, found);
    Closing forRival = rival == null ? null : skipFor(candidate, found, rival);
    if (forRival != null) {
      return forRival;
    } else if (obstacle != null && !(obstacle == Obstacle.SENDING && rival != null)) {
      return skipFor(entry, found, obstacle);
    } else if (rival != null) {
      waitFor = rival.workflowId();
      return null;
    }
    return withinTheCall(entry);
  }

  private Closing skipFor(Entry entry, Debts.@Nullable Found found, Obstacle obstacle) {
    Try charge = found == null ? null : found.debt().charge();
    String reason =
        charge != null
            ? DebtEntry.COLLECTED_BY + charge.workflowId()
            : obstacle.reason()
                + (obstacle == Obstacle.ON_HOLD ? ", by " + holds.get(entry.userKey()) : "");
    return skip(entry, reason, found == null ? null : ShortfallRule.ofSkip(found, obstacle), null);
  }

  private @Nullable Rival strongestRival(Candidate candidate, Debts.@Nullable Found found) {
    List<Rival> all = rivals.of(candidate);
    return all.isEmpty()
        ? null
        : all.stream()
            .filter(rival -> !isReturnThatNoLongerCounts(rival, found))
            .max(
                Comparator.comparing(Rival::kind)
                    .thenComparing(rival -> isPlainlySameDebt(candidate, found, rival)))
            .orElse(null);
  }

  /**
   * {@link SendRule} judges the returns of the entry's own debt. Those of the user's other debts
   * count as charges, unless the entry is a retry, or a recollect of a debt that was returned.
   */
  static boolean isReturnThatNoLongerCounts(Rival rival, Debts.@Nullable Found found) {
    return rival.returned()
        && found != null
        && (found.debt().contains(rival.key())
            || found.entry().list().kind() == ListKind.RETRY
            || (found.entry().lineage() != null && found.debt().wasEverReturned()));
  }

  private @Nullable Closing skipFor(Candidate candidate, Debts.@Nullable Found found, Rival rival) {
    Entry entry = candidate.entry();
    ShortfallCause differs =
        entry.reference() != null && rival.entry().reference() != null
            ? ShortfallCause.OTHER_AMOUNT
            : ShortfallCause.OTHER_DEBT;
    ShortfallCause cause = isPlainlySameDebt(candidate, found, rival) ? null : differs;
    return switch (rival.kind()) {
      case COLLECTED ->
          skip(
              entry,
              (rival.returned() ? DebtEntry.RETURNED_IN : DebtEntry.COLLECTED_BY)
                  + rival.workflowId(),
              cause,
              rival.key());
      case SUBMITTED, IN_DOUBT ->
          skip(
              entry,
              (rival.kind() == Rival.Kind.SUBMITTED ? "submitted" : "in doubt")
                  + DebtEntry.ELSEWHERE
                  + rival.workflowId(),
              cause != null ? cause : ShortfallCause.UNCONFIRMED,
              rival.key());
      case REJECTED ->
          skip(
              entry, "already rejected for this date in " + rival.workflowId(), cause, rival.key());
      case IN_FLIGHT, OPEN -> null;
    };
  }

  /** Whether skipping the entry for the rival costs no money. */
  private static boolean isPlainlySameDebt(
      Candidate candidate, Debts.@Nullable Found found, Rival rival) {
    Entry entry = candidate.entry();
    return found != null
        && found.debt().contains(rival.key())
        && (entry.reference() == null || entry.moneyKey().equals(rival.entry().moneyKey()));
  }

  /**
   * Exact repeats were skipped when the list was stored. What is left is a user's entry with a
   * reference beside one without, and references that a migration has made equal.
   */
  private @Nullable Closing withinTheCall(Entry entry) {
    Entry first = firstOfUser.get(entry.userKey());
    if (first != null && entry.isTwinOf(first)) {
      return skip(
          entry,
          BatchCutter.REPEATED,
          entry.isPlainlySameDebt(first, true) ? null : ShortfallCause.OTHER_DEBT,
          batch.entry(first.position()));
    }
    if (entry.reference() != null && !references.add(entry.reference())) {
      return new Closing(
          entry.position(), Outcome.INVALID, "an earlier entry of the call has the same reference");
    }
    firstOfUser.putIfAbsent(entry.userKey(), entry);
    return null;
  }

  private static Closing skip(
      Entry entry, String reason, @Nullable ShortfallCause cause, @Nullable EntryKey other) {
    return new Closing(entry.position(), Outcome.SKIPPED, reason, cause, other);
  }
}
