package winnow.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import winnow.entry.EntryAmount;
import winnow.entry.Money;
import winnow.ledger.report.DebtEntry;
import winnow.ledger.report.DebtState;
import winnow.ledger.report.ReportSnapshot;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/**
 * The unpaid debts that are in one state: their number, sums and reasons, and the first of them.
 */
public final class DebtGroup {
  /** A provider may put an ID in each reason, so their number needs a limit. */
  private static final int MOST_REASONS_COUNTED = 1000;

  private static final int MOST_REASONS_SHOWN = 10;
  private static final String OTHER_REASONS = "(all other reasons)";

  /** The debts that have one reason. */
  public record Reason(String text, long debts, Amounts amounts) {
    private Reason plus(Reason other) {
      return new Reason(text, debts + other.debts, amounts.plus(other.amounts));
    }
  }

  private final DebtState state;
  private final int mostShown;
  private final Map<String, Reason> reasons = new HashMap<>();
  private final List<DebtEntry> shown = new ArrayList<>();
  private Reason uncounted = new Reason(OTHER_REASONS, 0, Amounts.NONE);
  private long count;
  private long retries;

  private DebtGroup(DebtState state, int mostShown) {
    this.state = state;
    this.mostShown = mostShown;
  }

  /** Each group has its own limit, so that a large one pushes no other off the page. */
  static List<DebtGroup> of(ReportSnapshot snapshot, int mostShown) {
    Map<DebtState, DebtGroup> groups = new EnumMap<>(DebtState.class);
    snapshot.forEachUnpaidDebt(
        debt ->
            groups
                .computeIfAbsent(debt.state(), state -> new DebtGroup(state, mostShown))
                .add(debt));
    return List.copyOf(groups.values());
  }

  private void add(DebtEntry debt) {
    if (++count <= mostShown) {
      shown.add(debt);
    }
    retries += debt.retryOn() == null ? 0 : 1;
    // An invalid amount below zero must not make the others' sum look smaller.
    EntryAmount amount =
        debt.entry().amount() instanceof Money money && money.amount().signum() <= 0
            ? EntryAmount.Missing.UNREADABLE
            : debt.entry().amount();
    // The sums of a group are never shown by outcome, so any one outcome will do.
    Reason one = new Reason(reason(debt), 1, amount.times(1, Outcome.PENDING));
    if (reasons.size() < MOST_REASONS_COUNTED || reasons.containsKey(one.text())) {
      reasons.merge(one.text(), one, Reason::plus);
    } else {
      uncounted = uncounted.plus(one);
    }
  }

  public static String reason(DebtEntry debt) {
    String reason = debt.reason();
    return reason == null || reason.isBlank()
        ? "(no reason given)"
        : Text.line(reason, Wording.LONGEST_REASON);
  }

  public DebtState state() {
    return state;
  }

  public String title() {
    return switch (state) {
      case IN_DOUBT -> "May have been charged";
      case RETURNED -> "Returned by the bank";
      case REJECTED -> "Rejected by the provider";
      case INVALID -> "Invalid, and never sent";
      case SKIPPED -> "Skipped";
      case CANCELLED -> "Cancelled";
      case ON_ITS_WAY -> "On its way";
      case PAID -> "Paid";
    };
  }

  public Excerpt<DebtEntry> debts() {
    return new Excerpt<>(shown, count);
  }

  /** How many of the debts have a retry planned. */
  public long retries() {
    return retries;
  }

  public Amounts amounts() {
    return reasons.values().stream().reduce(uncounted, Reason::plus).amounts();
  }

  /** The commonest reasons, and one more for all the rest. */
  public List<Reason> reasons() {
    List<Reason> all =
        reasons.values().stream()
            .sorted(Comparator.comparingLong(Reason::debts).reversed().thenComparing(Reason::text))
            .toList();
    Reason rest = all.stream().skip(MOST_REASONS_SHOWN).reduce(uncounted, Reason::plus);
    return Stream.concat(all.stream().limit(MOST_REASONS_SHOWN), Stream.of(rest))
        .filter(reason -> reason.debts() > 0)
        .toList();
  }
}
