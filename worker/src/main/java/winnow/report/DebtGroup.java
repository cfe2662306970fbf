package winnow.report;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Standing;
import winnow.ledger.report.UnpaidDebt;
import winnow.workflows.Amounts;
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

  private final Standing state;
  private final int mostShown;
  private final Map<String, DebtSums> reasons = new HashMap<>();
  private final List<UnpaidDebt> shown = new ArrayList<>();
  private final DebtSums uncounted = new DebtSums();
  private long count;
  private long retries;

  private DebtGroup(Standing state, int mostShown) {
    this.state = state;
    this.mostShown = mostShown;
  }

  /** Each group has its own limit, so that a large one pushes no other off the page. */
  static List<DebtGroup> of(ReportSnapshot snapshot, int mostShown) {
    Map<Standing, DebtGroup> groups = new EnumMap<>(Standing.class);
    snapshot.forEachUnpaidDebt(
        debt ->
            groups
                .computeIfAbsent(debt.standing(), state -> new DebtGroup(state, mostShown))
                .add(debt));
    return List.copyOf(groups.values());
  }

  private void add(UnpaidDebt debt) {
    if (++count <= mostShown) {
      shown.add(debt);
    }
    retries += debt.retryOn() == null ? 0 : 1;
    String reason = reason(debt);
    boolean counted = reasons.size() < MOST_REASONS_COUNTED || reasons.containsKey(reason);
    (counted ? reasons.computeIfAbsent(reason, unused -> new DebtSums()) : uncounted).add(debt);
  }

  public static String reason(UnpaidDebt debt) {
    String reason = debt.reason();
    return reason == null || reason.isBlank()
        ? "(no reason given)"
        : Text.line(reason, Wording.LONGEST_REASON);
  }

  public Standing state() {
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
    };
  }

  public Excerpt<UnpaidDebt> debts() {
    return new Excerpt<>(shown, count);
  }

  /** How many of the debts have a retry planned. */
  public long retries() {
    return retries;
  }

  public Amounts amounts() {
    return Amounts.total(reasons().stream().map(Reason::amounts).toList());
  }

  /** The commonest reasons, and one more for all the rest. */
  public List<Reason> reasons() {
    List<Reason> all =
        reasons.entrySet().stream()
            .map(one -> reason(one.getKey(), one.getValue()))
            .sorted(Comparator.comparingLong(Reason::debts).reversed().thenComparing(Reason::text))
            .toList();
    Reason rest =
        all.stream()
            .skip(MOST_REASONS_SHOWN)
            .reduce(reason(OTHER_REASONS, uncounted), Reason::plus);
    return Stream.concat(all.stream().limit(MOST_REASONS_SHOWN), Stream.of(rest))
        .filter(reason -> reason.debts() > 0)
        .toList();
  }

  private static Reason reason(String text, DebtSums sums) {
    return new Reason(text, sums.debts(), sums.amounts());
  }
}
