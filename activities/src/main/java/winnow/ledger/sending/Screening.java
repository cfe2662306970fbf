package winnow.ledger.sending;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.ledger.db.Tx;
import winnow.ledger.intake.BatchCutter;
import winnow.ledger.intake.ListSorter;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.Closing;
import winnow.ledger.store.DebtHistory;
import winnow.ledger.store.RiskySkip;
import winnow.workflows.Outcome;

/** Promise 1: which of a batch's pending entries may be sent now. */
final class Screening {
  private final Tx tx;
  private final BatchRow batch;
  private final Rivals rivals;
  private final RepeatRules repeats;
  private final Map<String, String> holds;
  private final Map<String, Entry> firstOfUser = new HashMap<>();
  private final Set<String> references = new HashSet<>();
  private final List<Closing> keptOut = new ArrayList<>();
  private @Nullable String waitFor;

  /** {@code candidates} are all the batch's pending entries. */
  Screening(Tx tx, BatchRow batch, List<Candidate> candidates) {
    this.tx = tx;
    this.batch = batch;
    this.rivals = new Rivals(tx, batch, Outcome.PENDING, candidates);
    this.repeats = new RepeatRules(tx, batch, candidates);
    this.holds = UsersOnHold.in(tx, batch);
    for (Candidate candidate : candidates) {
      Closing closing = screen(candidate);
      if (closing != null) {
        keptOut.add(closing);
      }
    }
  }

  /** The entries that must not be sent, with their outcomes. */
  List<Closing> keptOut() {
    return keptOut;
  }

  /**
   * A workflow whose call in flight holds one of the batch's users. That call's result decides
   * whether the user is skipped, so until it ends nothing may be sent and {@link #keptOut} is not
   * applied.
   */
  @Nullable String waitFor() {
    return waitFor;
  }

  private @Nullable Closing screen(Candidate candidate) {
    Entry entry = candidate.entry();
    if (rivals.belongsToAnotherUser(entry)) {
      return new Closing(entry.position(), Outcome.INVALID, ListSorter.OTHER_USER);
    }
    Rivals.PurgedCharge purged = rivals.purgedCharge(entry);
    if (purged != null && !repeats.ignoresPurgedCharges(candidate)) {
      return skip(
          entry,
          "already collected by " + purged.workflowId(),
          purged.differsFrom(entry) ? RiskySkip.FOR_A_PURGED_ENTRY : null);
    }
    Closing asCopy = screenCopy(candidate);
    if (asCopy != null) {
      return asCopy;
    }
    Rival rival = strongestRival(candidate);
    Closing forRival = rival == null ? null : skipFor(candidate, rival);
    if (forRival != null) {
      return forRival;
    }
    String limited = repeats.whySkipped(candidate);
    if (limited != null) {
      return skip(entry, limited, repeats.riskOfSkipping(entry));
    }
    if (holds.containsKey(entry.userKey())) {
      return skip(entry, "on hold, by " + holds.get(entry.userKey()), null);
    }
    if (rival != null) {
      waitFor = rival.workflowId();
      return null;
    }
    return withinTheCall(entry);
  }

  private @Nullable Rival strongestRival(Candidate candidate) {
    List<Rival> found = rivals.of(candidate);
    return found.isEmpty()
        ? null
        : found.stream()
            .filter(other -> !repeats.ignores(candidate, other))
            .max(
                Comparator.comparing(Rival::kind)
                    .thenComparing(other -> isPlainlySameDebt(candidate, other)))
            .orElse(null);
  }

  private @Nullable Closing skipFor(Candidate candidate, Rival rival) {
    Entry entry = candidate.entry();
    RiskySkip otherDebt =
        isPlainlySameDebt(candidate, rival)
            ? null
            : new RiskySkip(RiskySkip.Kind.OTHER_DEBT, rival.key());
    return switch (rival.kind()) {
      case COLLECTED -> skip(entry, "already collected by " + rival.workflowId(), otherDebt);
      case SUBMITTED, IN_DOUBT ->
          skip(
              entry,
              (rival.kind() == Rival.Kind.SUBMITTED ? "submitted" : "in doubt")
                  + " elsewhere, in "
                  + rival.workflowId(),
              otherDebt != null
                  ? otherDebt
                  : new RiskySkip(RiskySkip.Kind.UNCONFIRMED, rival.key()));
      case REJECTED ->
          skip(entry, "already rejected for this date in " + rival.workflowId(), otherDebt);
      case IN_FLIGHT, OPEN -> null;
    };
  }

  /**
   * With no reference and a later due date, nothing else shows that a copy's debt was collected
   * meanwhile.
   */
  private @Nullable Closing screenCopy(Candidate candidate) {
    Entry entry = candidate.entry();
    if (entry.reference() != null || candidate.lineage() == null) {
      return null;
    }
    DebtHistory debt = DebtHistory.of(tx, keyOf(candidate));
    Optional<DebtHistory.Member> collected = debt.collected(debt.followsReturn(keyOf(candidate)));
    if (collected.isPresent()) {
      return skip(entry, "already collected by " + collected.get().workflowId(), null);
    }
    return debt.mayLackAPurgedCharge(tx)
        ? skip(
            entry,
            "its first date was purged, so it may have been collected",
            RiskySkip.FOR_A_PURGED_ENTRY)
        : null;
  }

  private EntryKey keyOf(Candidate candidate) {
    return new EntryKey(batch.listId(), batch.number(), candidate.entry().position());
  }

  private boolean isPlainlySameDebt(Candidate candidate, Rival rival) {
    if (candidate.entry().reference() == null && (candidate.lineage() != null || rival.copy())) {
      return DebtHistory.of(tx, keyOf(candidate)).contains(rival.key());
    }
    return candidate
        .entry()
        .isPlainlySameDebt(
            rival.entry(),
            rival.collectionDate().equals(batch.collectionDate())
                || rival.dueDate().equals(candidate.dueDate(batch)));
  }

  /**
   * Exact repeats were skipped when the list was stored. What is left is a user's entry with a
   * reference beside one without, and references that a migration has made equal.
   */
  private @Nullable Closing withinTheCall(Entry entry) {
    Entry first = firstOfUser.get(entry.userKey());
    if (first != null && entry.isTwinOf(first)) {
      EntryKey key = new EntryKey(batch.listId(), batch.number(), first.position());
      return skip(
          entry,
          BatchCutter.REPEATED,
          entry.isPlainlySameDebt(first, true)
              ? null
              : new RiskySkip(RiskySkip.Kind.OTHER_DEBT, key));
    }
    if (entry.reference() != null && !references.add(entry.reference())) {
      return new Closing(
          entry.position(), Outcome.INVALID, "an earlier entry of the call has the same reference");
    }
    firstOfUser.putIfAbsent(entry.userKey(), entry);
    return null;
  }

  private static Closing skip(Entry entry, String reason, @Nullable RiskySkip risk) {
    return new Closing(entry.position(), Outcome.SKIPPED, reason, risk);
  }
}
