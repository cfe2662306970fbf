package winnow.ledger.debt;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import com.google.common.collect.Lists;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import winnow.entry.EntryAmount;
import winnow.entry.EntryKey;
import winnow.ledger.store.ListKind;
import winnow.workflows.DebtState;
import winnow.workflows.Outcome;

/**
 * What is owed, and where that stands. {@link Debts} says which entries belong to it.
 *
 * @param entries oldest first. Of a list that left it out many times, only the first is here
 * @param tries oldest first, with those whose entries were purged
 */
public record Debt(
    @Nullable String reference, List<DebtEntry> entries, List<Try> tries, DebtRow row, Gap gap) {

  /** Why the ledger may not know all the entries of a debt that has no reference. */
  public enum Gap {
    NONE,
    /** A purge may have removed its charge. */
    PURGED,
    /** Its user has too many such entries on one date to tell their debts apart. */
    TOO_MANY
  }

  /**
   * The daily list whose due date the source is asked for.
   *
   * @param serial as that of an entry's list, or 0 once the list is purged
   */
  public record Daily(long listId, long serial, LocalDate dueDate) {}

  /** Within a list, the entry that was taken counts, and not its repeats. */
  private static final Comparator<DebtEntry> NEWEST_LAST =
      Comparator.comparingLong((DebtEntry one) -> one.list().serial())
          .thenComparingLong(one -> one.key().listId())
          .thenComparing(one -> one.outcome() != Outcome.INVALID)
          .thenComparingInt(one -> -one.key().position());

  static Debt of(
      @Nullable String reference, List<DebtEntry> entries, List<Try> purged, DebtRow row, Gap gap) {
    List<DebtEntry> sorted = new ArrayList<>(entries);
    sorted.sort(DebtEntry.OLDEST_FIRST);
    List<Try> tries = new ArrayList<>(purged);
    for (DebtEntry entry : entries) {
      Try one = entry.asTry();
      if (one != null) {
        tries.add(one);
      }
    }
    tries.sort(Try.OLDEST_FIRST);
    return new Debt(reference, sorted, tries, row, gap);
  }

  public DebtState state() {
    if (has(DebtEntry::mayBeCharged)) {
      return DebtState.SENDING;
    } else if (isPaid()) {
      return hasTry(Try.Result.SETTLED) ? DebtState.SETTLED : DebtState.COLLECTED;
    } else if (isWithdrawn()) {
      return DebtState.WITHDRAWN;
    } else if (!tries.isEmpty()) {
      return DebtState.FAILED;
    } else if (has(DebtEntry::isOpen)) {
      return DebtState.WAITING;
    }
    return entries.isEmpty() ? DebtState.UNKNOWN : DebtState.UNSENT;
  }

  public boolean isPaid() {
    return charge() != null;
  }

  /** Its newest charge that has not been returned. */
  public @Nullable Try charge() {
    return newestTry(Try::stands);
  }

  public @Nullable Try lastTry() {
    return newestTry(one -> true);
  }

  public @Nullable Try lastFailure() {
    return newestTry(one -> !one.stands());
  }

  @Nullable Try tryAt(EntryKey key) {
    return newestTry(one -> one.key().equals(key));
  }

  @Nullable Try newestTry(Predicate<Try> wanted) {
    for (Try one : Lists.reverse(tries)) {
      if (wanted.test(one)) {
        return one;
      }
    }
    return null;
  }

  private boolean hasTry(Try.Result result) {
    return newestTry(one -> one.result() == result) != null;
  }

  public boolean wasEverReturned() {
    return hasTry(Try.Result.RETURNED);
  }

  /** Whether it was imported while Winnow's own charge stood, and has not been sent since. */
  public boolean hasNotedImport() {
    Try last = lastTry();
    return last != null && last.version() < row.importNoted();
  }

  /** Whether a person has withdrawn or imported it, which is how a transfer is recorded. */
  public boolean isPaidAnotherWay() {
    return isWithdrawn()
        || hasNotedImport()
        || newestTry(one -> one.kind() == ListKind.IMPORT && one.stands()) != null;
  }

  /** True too while it is paid or in a call. The withdrawal then counts if that debit fails. */
  public boolean isWithdrawn() {
    return row.withdrawal() != null;
  }

  /** Whether a bank line that may be about it waits for a person's decision. */
  public boolean isInQuestion() {
    return has(DebtEntry::inQuestion);
  }

  public boolean has(Predicate<DebtEntry> wanted) {
    return first(wanted) != null;
  }

  public @Nullable DebtEntry first(Predicate<DebtEntry> wanted) {
    for (DebtEntry entry : entries) {
      if (wanted.test(entry)) {
        return entry;
      }
    }
    return null;
  }

  public boolean contains(EntryKey key) {
    return has(entry -> entry.key().equals(key));
  }

  /** For an unsent debt: the entry that says why. Within a list, a repeat says the least. */
  public DebtEntry lastLeftOut() {
    long newestList = entries.get(entries.size() - 1).key().listId();
    return requireNonNull(first(entry -> entry.key().listId() == newestList));
  }

  /** The retry that is to come, if one is. */
  public @Nullable RetryPlan plannedRetry() {
    RetryPlan plan = row.retry();
    return plan != null && plan.state() == RetryPlan.State.PLANNED ? plan : null;
  }

  /** Its newest listing. If it has none, its newest copy or import stands in. */
  public @Nullable DebtEntry listing() {
    DebtEntry listing = newest(DebtEntry::isListing);
    return listing != null ? listing : newest(entry -> true);
  }

  /** Its newest daily listing. Null if the source cannot confirm it. */
  public @Nullable Daily daily() {
    DebtEntry entry = reference == null ? null : newest(one -> one.list().kind() == ListKind.DAILY);
    return entry == null
        ? row.purgedDaily()
        : new Daily(entry.key().listId(), entry.list().serial(), entry.dueDate());
  }

  /** One that was cancelled, or whose list is held for review, counts only if there is no other. */
  private @Nullable DebtEntry newest(Predicate<DebtEntry> wanted) {
    if (entries.size() == 1) {
      return first(wanted);
    }
    Set<Long> cancelledIn =
        entries.stream()
            .filter(one -> one.outcome() == Outcome.CANCELLED)
            .map(one -> one.key().listId())
            .collect(toSet());
    Predicate<DebtEntry> counts =
        one ->
            one.result() != null
                || (!one.list().held()
                    && (one.isOpen() || !cancelledIn.contains(one.key().listId())));
    return entries.stream()
        .filter(wanted)
        .max(Comparator.comparing(counts::test).thenComparing(NEWEST_LAST))
        .orElse(null);
  }

  /** Whether a person stopped its entry on this one's list while that list was held for review. */
  public boolean wasCancelledInReviewBeside(DebtEntry entry) {
    return has(one -> one.key().listId() == entry.key().listId() && one.wasCancelledInReview());
  }

  /** What the source last said, unless a daily list has brought the debt since. */
  public @Nullable SourceAnswer answer() {
    SourceAnswer answer = row.answer();
    Daily daily = answer == null ? null : daily();
    return answer != null && answer.about() == (daily == null ? 0 : daily.listId()) ? answer : null;
  }

  /** Its current details. Null if none of its entries is on record. */
  public @Nullable Details details() {
    DebtEntry listing = listing();
    if (listing == null) {
      return null;
    }
    SourceAnswer answer = answer();
    boolean unlisted = answer != null && !answer.listed();
    // An answer about an old date does not replace a later listing from a file or a service.
    if (answer != null && answer.entry() != null && !isLaterThanTheDailyListing(listing)) {
      return new Details(answer.entry(), answer.problem(), unlisted);
    }
    String problem = listing.outcome() == Outcome.INVALID ? listing.reason() : null;
    return new Details(listing.entry(), problem, unlisted);
  }

  private boolean isLaterThanTheDailyListing(DebtEntry listing) {
    Daily daily = daily();
    return listing.list().kind() == ListKind.GIVEN
        && (daily == null
            || listing.list().serial() > daily.serial()
            || (listing.list().serial() == daily.serial()
                && listing.key().listId() > daily.listId()));
  }

  /** That of its charge if it has one, and otherwise the current one. */
  public EntryAmount amount() {
    Try charge = charge();
    if (charge != null && charge.amount() != EntryAmount.Missing.ABSENT) {
      return charge.amount();
    }
    Details details = details();
    Try last = lastTry();
    return details != null
        ? details.entry().amount()
        : last != null ? last.amount() : EntryAmount.Missing.ABSENT;
  }

  /** Who put the user of its newest listing on hold, if they are on hold. */
  public @Nullable String onHoldBy() {
    DebtEntry listing = listing();
    return listing == null ? null : listing.onHoldBy();
  }

  /** The debt as it is once the source has given this answer. */
  public Debt with(SourceAnswer next) {
    SourceAnswer before = answer();
    return with(
        row.withAnswer(
            next.listed() || before == null
                ? next
                : new SourceAnswer(
                    next.about(), next.askedOn(), false, before.entry(), before.problem())));
  }

  public Debt withWithdrawal(DebtRow.@Nullable Withdrawal next) {
    return with(row.withWithdrawal(next));
  }

  Debt with(DebtRow next) {
    return new Debt(reference, entries, tries, next, gap);
  }
}
