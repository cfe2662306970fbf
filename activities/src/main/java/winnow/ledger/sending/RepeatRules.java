package winnow.ledger.sending;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.db.Tx;
import winnow.ledger.store.BankFacts;
import winnow.ledger.store.BatchRow;
import winnow.ledger.store.DebtHistory;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.RetryRow;
import winnow.ledger.store.RiskySkip;

/**
 * The one exception to promise 1, and its limits. A retry, or a recollect of a returned entry, may
 * send a debt whose charges were all returned. Each failure is followed by at most one such try.
 */
final class RepeatRules {
  private static final String OF_ENTRY = " WHERE e.list_id = ? AND e.batch = ? AND e.position = ?";

  private final Tx tx;
  private final BatchRow batch;

  /** The references of a daily batch that retries are in charge of. */
  private final Map<String, RetryRow> retried = new HashMap<>();

  RepeatRules(Tx tx, BatchRow batch, List<Candidate> candidates) {
    this.tx = tx;
    this.batch = batch;
    if (batch.daily()
        && candidates.stream().anyMatch(candidate -> candidate.entry().reference() != null)) {
      RetryRow.where(
              tx,
              "reference IN (SELECT reference FROM entry WHERE list_id = ? AND batch = ?)",
              batch.listId(),
              batch.number())
          .forEach(row -> retried.put(row.reference(), row));
    }
  }

  /** Whether returned charges have stopped counting against this entry. */
  private boolean mayRepeat(Candidate candidate) {
    Lineage lineage = candidate.lineage();
    return lineage != null && (batch.kind() == ListKind.RETRY || isReturned(lineage.follows()));
  }

  /** Whether this rival is a returned charge that has stopped counting against the entry. */
  boolean ignores(Candidate candidate, Rival rival) {
    return rival.kind() == Rival.Kind.COLLECTED && mayRepeat(candidate) && isReturned(rival.key());
  }

  /** Whether the purged charges of its reference were all returned, and have stopped counting. */
  boolean ignoresPurgedCharges(Candidate candidate) {
    return mayRepeat(candidate)
        && tx.exists(
            "SELECT 1 FROM debt WHERE reference = ? AND returned", candidate.entry().reference());
  }

  private boolean isReturned(EntryKey entry) {
    return tx.count(
            "SELECT COUNT(*) FROM entry e" + OF_ENTRY + " AND " + BankFacts.WHOLLY_RETURNED,
            entry.listId(),
            entry.batch(),
            entry.position())
        > 0;
  }

  /** Why the entry is skipped, where no charge or call of another entry keeps it out. */
  @Nullable String whySkipped(Candidate candidate) {
    RetryRow retry = retried.get(candidate.entry().reference());
    if (retry != null) {
      return retry.state() == RetryRow.State.PLANNED
          ? "a retry of it is planned"
          : "it has had its last retry";
    }
    if (!mayRepeat(candidate)) {
      return null;
    }
    EntryKey follows = requireNonNull(candidate.lineage()).follows();
    if (tx.count(
            "SELECT COUNT(*) FROM entry WHERE follows_list = ? AND follows_batch = ? AND follows_position = ?"
                + " AND outcome IN ('collected', 'rejected') AND (list_id <> ? OR batch <> ?)",
            follows.listId(),
            follows.batch(),
            follows.position(),
            batch.listId(),
            batch.number())
        > 0) {
      return "it was already sent again after this failure";
    }
    return batch.kind() == ListKind.RETRY
            && !isStillDue(requireNonNull(candidate.entry().reference()), follows)
        ? "its retry is no longer due"
        : null;
  }

  /**
   * A skip after the last retry costs money if the entry is not plainly the debt that was tried.
   */
  @Nullable RiskySkip riskOfSkipping(Entry entry) {
    RetryRow retry = retried.get(entry.reference());
    if (retry == null || retry.state() == RetryRow.State.PLANNED) {
      return null;
    }
    boolean sameDebt =
        DebtHistory.of(tx, retry.failed()).members().stream()
            .allMatch(tried -> tried.entry().isPlainlySameDebt(entry, true));
    return sameDebt ? null : new RiskySkip(RiskySkip.Kind.OTHER_DEBT, retry.failed());
  }

  /** A list can wait for days, so the plan and the settings are checked again at the claim. */
  private boolean isStillDue(String reference, EntryKey follows) {
    return RetryRow.find(tx, reference)
        .filter(plan -> plan.state() == RetryRow.State.PLANNED && plan.failed().equals(follows))
        .filter(
            plan ->
                plan.tries() < tx.policy().retries().mostTries()
                    && tx.now().isBefore(plan.expiresAt()))
        .filter(plan -> !plan.cameWithOtherMoney(tx))
        .isPresent();
  }
}
