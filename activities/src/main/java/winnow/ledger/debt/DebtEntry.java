package winnow.ledger.debt;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.Entry;
import winnow.entry.EntryKey;
import winnow.entry.Lineage;
import winnow.ledger.store.AttemptState;
import winnow.ledger.store.ListKind;
import winnow.workflows.Outcome;

/**
 * A stored entry, with all that its debt needs to know of it.
 *
 * @param outcome as stored, so an entry in a call or a doubt is pending
 * @param result null unless it was charged or rejected
 * @param reason the provider's reason, the bank's return code, or Winnow's own words
 * @param lineage null unless a recollect or a retry made it
 * @param onHoldBy who put its user on hold, if they are on hold
 * @param inQuestion whether a bank line that nobody has decided may be about its debt
 */
public record DebtEntry(
    EntryKey key,
    Entry entry,
    Outcome outcome,
    Try.@Nullable Result result,
    @Nullable String reason,
    @Nullable Lineage lineage,
    InList list,
    InBatch batch,
    long version,
    @Nullable String onHoldBy,
    boolean inQuestion) {

  /** The order in which their lists were stored, and then that of a list. */
  static final Comparator<DebtEntry> OLDEST_FIRST =
      Comparator.comparingLong((DebtEntry one) -> one.list.serial())
          .thenComparingLong(one -> one.key.listId())
          .thenComparingInt(one -> one.key.position());

  /** The reason of an entry that a person left out when they approved its list starts so. */
  public static final String LEFT_OUT = "left out by ";

  /** The reason of an entry that was skipped for a charge starts so. */
  public static final String COLLECTED_BY = "already collected by ";

  /** The same, if the bank has returned that charge. */
  public static final String RETURNED_IN = "charged and returned in ";

  /** The reason of an entry that was skipped for a call that may charge its user has this. */
  public static final String ELSEWHERE = " elsewhere, in ";

  /**
   * Its list.
   *
   * @param serial rises in the order in which lists were stored
   * @param named whether it is a recollect of debts that a person named
   * @param held whether it is held for review now
   * @param cancelledInReview whether a batch of it was cancelled while it was held
   */
  public record InList(
      ListKind kind,
      LocalDate dueDate,
      LocalDate collectionDate,
      long serial,
      boolean named,
      boolean held,
      boolean cancelledInReview,
      boolean purged) {}

  /**
   * Its batch, and the last attempt that held it.
   *
   * @param attempt null if none did
   * @param overdue whether that attempt's deadline has passed
   * @param version when that attempt last changed its state
   */
  public record InBatch(
      String workflowId,
      boolean contradicted,
      @Nullable AttemptState attempt,
      Instant sentAt,
      boolean overdue,
      @Nullable LocalDate chargedOn,
      long version) {}

  public LocalDate dueDate() {
    return lineage == null ? list.dueDate() : lineage.dueDate();
  }

  /**
   * The collection date on which its debt was first to be sent. Promise 1 screens a copy from then.
   */
  public LocalDate screenFrom() {
    return lineage == null ? list.collectionDate() : lineage.screenFrom();
  }

  public @Nullable LocalDate chargedOn() {
    return outcome == Outcome.COLLECTED ? batch.chargedOn() : null;
  }

  public boolean isOpen() {
    return outcome == Outcome.PENDING;
  }

  /** Whether it is in a call that may charge it: in flight, submitted or in doubt. */
  public boolean mayBeCharged() {
    return isOpen() && batch.attempt() != null && batch.attempt().holdsUsers();
  }

  /** Whether it is in a call that has had no clear reply in time. */
  public boolean isInDoubt() {
    return mayBeCharged()
        && batch.attempt() != AttemptState.SUBMITTED
        && (batch.attempt() != AttemptState.CALLING || batch.overdue());
  }

  /** Whether the source, a file or a service brought it. A copy or an import is no listing. */
  boolean isListing() {
    return list.kind() == ListKind.DAILY || list.kind() == ListKind.GIVEN;
  }

  /** Whether a person stopped it while its list was held, perhaps because its amount is wrong. */
  boolean wasCancelledInReview() {
    return outcome == Outcome.CANCELLED
        && (list.held()
            || list.cancelledInReview()
            || (reason != null && reason.startsWith(LEFT_OUT)));
  }

  /** Whether it was skipped for something that a person can end. */
  boolean wasBlocked() {
    return outcome == Outcome.SKIPPED
        && Stream.of(Obstacle.ON_HOLD, Obstacle.WITHDRAWN, Obstacle.IN_QUESTION)
            .anyMatch(one -> reason != null && reason.startsWith(one.reason()));
  }

  boolean wasSkippedForACharge() {
    return outcome == Outcome.SKIPPED
        && reason != null
        && (reason.startsWith(COLLECTED_BY)
            || reason.startsWith(RETURNED_IN)
            || reason.contains(ELSEWHERE));
  }

  boolean follows(EntryKey other) {
    return lineage != null && lineage.follows().equals(other);
  }

  @Nullable Try asTry() {
    return result == null
        ? null
        : new Try(
            key,
            result,
            reason,
            list.kind(),
            batch.workflowId(),
            batch.sentAt(),
            batch.version(),
            dueDate(),
            entry.amount(),
            this);
  }
}
