package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import java.time.Instant;
import java.time.LocalDate;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryKey;
import winnow.ledger.RetryPolicy;
import winnow.ledger.db.Ledger;
import winnow.ledger.db.Sql;
import winnow.ledger.db.Tx;
import winnow.ledger.store.ListKind;
import winnow.ledger.store.ShortfallCause;
import winnow.ledger.store.ShortfallRow;
import winnow.workflows.Outcome;

/** Plans a failed debt's retry, and ends it when it is sent, no longer wanted or too late. */
public final class RetryPlans {
  /** How many retries are planned, and the day of the first. */
  public record Planned(long count, @Nullable LocalDate nextOn) {}

  public static Planned planned(Tx tx) {
    return tx.find(
            "SELECT COUNT(*) AS n, MIN(retry_on) AS next_on FROM debt WHERE retry = 'planned'",
            row -> new Planned(row.number("n"), row.dateOrNull("next_on")))
        .orElseThrow();
  }

  /** Some of the debts that have a retry planned, the soonest first. */
  public static List<Debt> soonest(Tx tx, long skip, int limit) {
    return new Debts(tx)
        .of(
            tx.list(
                "SELECT reference FROM debt WHERE retry = 'planned' ORDER BY retry_on, reference LIMIT ? OFFSET ?",
                row -> row.text("reference"),
                limit,
                skip));
  }

  /**
   * The debts whose retry is due by that time, a page at a time. {@link SendRule} may still keep
   * one back.
   */
  public static Stream<Debt> dueBy(Tx tx, Instant time) {
    Debts debts = new Debts(tx);
    return Stream.iterate(
            duePageAfter(tx, time, ""),
            page -> !page.isEmpty(),
            page -> duePageAfter(tx, time, page.get(page.size() - 1)))
        .flatMap(page -> debts.of(page).stream());
  }

  private static List<String> duePageAfter(Tx tx, Instant time, String reference) {
    return tx.list(
        "SELECT reference FROM debt WHERE retry = 'planned' AND reference > ? AND due_at <= ? AND expires_at + 0 > ? ORDER BY reference LIMIT "
            + Debts.AT_ONCE,
        row -> row.text("reference"),
        reference,
        time,
        tx.now());
  }

  /**
   * Whether a due retry that meets this obstacle will never be sent, so that its plan should end.
   */
  public static boolean isEndedBy(Obstacle obstacle) {
    return EnumSet.of(
            Obstacle.PAID,
            Obstacle.OTHER_MONEY,
            Obstacle.STOPPED_BY_CUSTOMER,
            Obstacle.TRIED_THREE_TIMES)
        .contains(obstacle);
  }

  /** A planned retry that follows a failure before this collection date, if there is one. */
  public static Optional<RetryPlan> followingAFailureBefore(Tx tx, LocalDate date) {
    return tx.find(
            "SELECT reference FROM debt WHERE retry = 'planned' AND (SELECT collection_date FROM list WHERE id = failed_list) < ? LIMIT 1",
            row -> row.text("reference"),
            date)
        .map(reference -> new Debts(tx).of(reference).plannedRetry());
  }

  /** Ends each retry that is still unsent at {@code retries.within}. */
  public static void expire(Ledger ledger) {
    while (!ledger.read(RetryPlans::expired).isEmpty()) {
      ledger.changeThenSleep(
          tx -> DebtChanges.apply(tx, new Debts(tx).of(expired(tx)), debt -> expire(tx, debt)));
    }
  }

  private static List<String> expired(Tx tx) {
    return tx.list(
        "SELECT reference FROM debt d WHERE retry = 'planned' AND expires_at <= ? AND NOT "
            + Sql.exists("entry_now WHERE reference = d.reference AND may_be_charged")
            + " LIMIT "
            + Debts.AT_ONCE,
        row -> row.text("reference"),
        tx.now());
  }

  /** If billing no longer asks for the money, that is no shortfall. */
  private static Debt expire(Tx tx, Debt debt) {
    Details details = debt.details();
    return details != null && details.unlisted()
        ? in(debt, RetryPlan.State.ENDED)
        : lose(tx, debt, ShortfallCause.RETRY_EXPIRED);
  }

  /** The copy that was adopted may lack a retry that a failure has already had. */
  public static void endAllAfterAdoption(Tx tx) {
    List<String> references =
        tx.list(
            "SELECT reference FROM debt WHERE retry IN ('planned', 'paused')",
            row -> row.text("reference"));
    for (List<String> some : Lists.partition(references, Debts.AT_ONCE)) {
      DebtChanges.apply(
          tx, new Debts(tx).of(some), debt -> lose(tx, debt, ShortfallCause.RETRY_ADOPTED));
    }
  }

  /** For a failure that has just been recorded. */
  static Debt plan(Tx tx, Debt given, EntryKey failed) {
    RetryPolicy policy = tx.policy().retries();
    Debt debt = review(tx, given);
    RetryPlan before = debt.row().retry();
    Try last = debt.lastTry();
    if (last == null
        || !last.key().equals(failed)
        || debt.isPaid()
        // The tries before an imported charge are not known.
        || debt.newestTry(one -> one.kind() == ListKind.IMPORT) != null
        || (before == null
            ? !policy.retries(last.code())
            : before.state() == RetryPlan.State.ENDED || before.isOpen())) {
      return debt;
    }
    int tries = debt.tries().size();
    boolean again =
        policy.retries(last.code())
            && tries < policy.mostTries()
            && SendRule.needsPerson(debt) == null;
    Try first = debt.tries().get(0);
    Instant firstAt = before == null ? first.sentAt() : before.firstTriedAt();
    Instant dueAt = again ? tx.now().plus(policy.after().get(tries - 1)) : tx.now();
    RetryPlan plan =
        new RetryPlan(
            again ? RetryPlan.State.PLANNED : RetryPlan.State.OVER,
            failed,
            firstAt,
            before != null
                ? before.firstDate()
                : first.entry() != null ? first.entry().list().collectionDate() : first.dueDate(),
            dueAt,
            tx.calendar().valueDate(tx.calendar().dateOf(dueAt), dueAt),
            firstAt.plus(policy.within()));
    Debt planned = debt.with(debt.row().withRetry(plan));
    if (again && !dueAt.isBefore(plan.expiresAt())) {
      return lose(tx, planned, ShortfallCause.RETRY_EXPIRED);
    }
    return again && tx.exists("SELECT 1 FROM control WHERE adopted_at >= ?", firstAt)
        ? lose(tx, planned, ShortfallCause.RETRY_ADOPTED)
        : planned;
  }

  /** Brings a planned retry into line with what has happened to its debt. */
  static Debt review(Tx tx, Debt debt) {
    RetryPlan plan = debt.row().retry();
    if (plan == null || !plan.isOpen()) {
      return debt;
    }
    Try failed = debt.tryAt(plan.failed());
    Details details = debt.details();
    if (failed == null || debt.isPaid() || SendRule.needsPerson(debt) != null) {
      return in(debt, RetryPlan.State.OVER);
    } else if (!debt.isWithdrawn()
        && details != null
        && details.problem() == null
        && failed.differsFrom(details.entry())) {
      return lose(tx, debt, ShortfallCause.RETRY_CHANGED);
    } else if (!failed.equals(debt.lastTry())) {
      return in(debt, RetryPlan.State.OVER);
    } else if (debt.isWithdrawn()) {
      return in(debt, RetryPlan.State.PAUSED);
    }
    boolean stopped =
        debt.has(
            entry ->
                entry.list().kind() == ListKind.RETRY
                    && entry.follows(plan.failed())
                    && (entry.outcome() == Outcome.CANCELLED
                        || entry.outcome() == Outcome.INVALID));
    return stopped
        ? lose(tx, debt, ShortfallCause.RETRY_NOT_SENT)
        : in(debt, RetryPlan.State.PLANNED);
  }

  private static Debt in(Debt debt, RetryPlan.State state) {
    return debt.with(debt.row().withRetry(requireNonNull(debt.row().retry()).in(state)));
  }

  /** Ends its retries, though tries are left, as a shortfall of the entry that failed. */
  private static Debt lose(Tx tx, Debt debt, ShortfallCause cause) {
    ShortfallRow.note(tx, requireNonNull(debt.row().retry()).failed(), cause);
    return in(debt, RetryPlan.State.ENDED);
  }

  private RetryPlans() {}
}
