package winnow.ledger.again;

import static java.util.Objects.requireNonNull;

import java.time.Instant;
import java.time.LocalDate;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.calendar.BusinessCalendar;
import winnow.ledger.control.Brake;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Tx;
import winnow.ledger.debt.Confirmations;
import winnow.ledger.debt.Debt;
import winnow.ledger.debt.Debts;
import winnow.ledger.debt.Obstacle;
import winnow.ledger.debt.RetryPlans;
import winnow.ledger.debt.ShortfallRule;
import winnow.ledger.debt.SourceAnswer;
import winnow.ledger.debt.Try;
import winnow.ledger.debt.Way;
import winnow.ledger.intake.ListHeader;
import winnow.ledger.intake.ListStore;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ListRow;
import winnow.ledger.store.ShortfallRow;
import winnow.workflows.Outcome;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.ListOrigin;

/**
 * Makes the list of the retries that are due.
 *
 * @param source null if debts are not confirmed
 */
public record DueRetries(Ledger ledger, @Nullable DatedSource source) {
  /** No retry can be sent but those that the source must confirm, and it cannot be read. */
  public static final class SourceDownException extends RuntimeException {
    SourceDownException(String problem) {
      super(problem);
    }
  }

  /** Stores the list of this run, once. Empty if it has none, and no retry can be sent now. */
  public Optional<AssignedBatches> store(ListStore lists, ListOrigin origin) {
    Optional<AssignedBatches> stored =
        ledger.read(tx -> ListRow.find(tx, origin.runId())).map(ListRow::allBatches);
    if (stored.isPresent()) {
      return stored;
    }
    if (source == null) {
      Confirmations.forgetUnlisted(ledger);
    }
    RetryPlans.expire(ledger);
    if (whyNotNow().isPresent()) {
      return Optional.empty();
    }
    try (Choice due = choose(origin.scheduled(), false)) {
      String problem = due.sourceProblem();
      if (due.taken() == 0 && problem != null) {
        throw new SourceDownException(problem);
      }
      ListHeader header =
          header(
              origin.runId(), origin.workflowId(), origin.scheduled() ? "schedule" : origin.by());
      return due.taken() == 0 ? Optional.empty() : Optional.of(lists.store(header, () -> due));
    }
  }

  /** A list that had to wait would be sent with what the source said long before. */
  public Optional<String> whyNotNow() {
    BusinessCalendar calendar = ledger.policy().calendar();
    Instant now = ledger.clock().instant();
    return new Brake(ledger)
        .reason()
        .map(why -> "the brake is on (" + why + ")")
        .or(
            () ->
                calendar
                    .closedFor(calendar.collectionDate(calendar.dateOf(now)), now)
                    .map(BusinessCalendar.Closed::why));
  }

  /** Nobody chose its entries, so review treats it as scheduled, whoever started the run. */
  public ListHeader header(String runId, String workflowId, @Nullable String by) {
    BusinessCalendar calendar = ledger.policy().calendar();
    LocalDate today = calendar.dateOf(ledger.clock().instant());
    return new ListHeader(
        runId, workflowId, ListKind.RETRY, today, calendar.collectionDate(today), by, true);
  }

  /** Whether a retry is due, before the source is asked. */
  public boolean any() {
    return ledger.snapshot(
        tx ->
            RetryPlans.dueBy(tx, tx.now())
                .anyMatch(debt -> Choice.beforeAsking(tx, candidate(tx, debt, false)) == null));
  }

  /** The schedule asks the source only once a day about a debt that it did not confirm. */
  public Choice choose(boolean scheduled, boolean dryRun) {
    // A retry that comes due while the source answers was not asked about, and is left to the
    // next run.
    Instant began = ledger.clock().instant();
    Choice.Wanted due =
        new Choice.Wanted() {
          @Override
          public void forEach(Tx tx, Consumer<Candidate> action) {
            RetryPlans.dueBy(tx, began)
                .forEach(debt -> action.accept(candidate(tx, debt, scheduled)));
          }

          @Override
          public @Nullable LocalDate newDueDate() {
            return null;
          }
        };
    return Choice.of(ledger, due, source, dryRun);
  }

  private static Candidate candidate(Tx tx, Debt debt, boolean scheduled) {
    Try failed = debt.lastTry();
    SourceAnswer answer = debt.answer();
    boolean askedToday =
        answer != null
            && !requireNonNull(debt.details()).canBeSent()
            && answer.askedOn().equals(tx.calendar().dateOf(tx.now()));
    return new Candidate(
        debt,
        failed == null ? null : failed.entry(),
        Way.RETRY,
        wouldBeSkippedAgain(tx, debt) ? Obstacle.ONE_AT_A_TIME : null,
        !(scheduled && askedToday));
  }

  /**
   * A retry that promise 1 skipped stays due, but is left out for as long as it would be skipped
   * again.
   */
  private static boolean wouldBeSkippedAgain(Tx tx, Debt debt) {
    return debt.has(
        entry ->
            entry.list().kind() == ListKind.RETRY
                && entry.outcome() == Outcome.SKIPPED
                && ShortfallRow.ofEntry(tx, entry.key()).stream()
                    .anyMatch(row -> ShortfallRule.wouldBeSkippedAgain(new Debts(tx), row)));
  }
}
