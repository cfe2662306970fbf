package winnow.report;

import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import winnow.ledger.query.ReportSnapshot;
import winnow.ledger.store.EntryOutcome;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.format.Text;

/** What a report learns in one pass over the entries, in bounded memory. */
final class Tally implements Consumer<EntryOutcome> {
  private static final int MOST_CURRENCIES = 300;
  private static final int MOST_REASONS = 10_000;
  static final int LONGEST_REASON = 300;

  /** The amounts of one currency and outcome. */
  record Sum(@Nullable String currency, Outcome outcome, long entries, BigDecimal amount) {
    Sum plus(Sum other) {
      return new Sum(currency, outcome, entries + other.entries, amount.add(other.amount));
    }

    String shownCurrency() {
      return currency == null ? "(no currency)" : currency;
    }

    /** Every digit, in groups. */
    String shownAmount() {
      return String.format(Locale.ROOT, "%,." + Math.max(0, amount.scale()) + "f", amount);
    }
  }

  record Reason(String text, long entries) {}

  private final Map<String, Map<Outcome, Sum>> sums = new TreeMap<>();
  private final Map<String, Long> reasons = new HashMap<>();
  private final List<LeftOut> leftOut = new ArrayList<>();
  private long unreadable;
  private long withoutAmount;
  private long rejected;
  private long notCollected;

  static Tally of(ReportSnapshot extract) {
    Tally tally = new Tally();
    extract.forEachEntry(tally);
    return tally;
  }

  @Override
  public void accept(EntryOutcome entry) {
    Amount.of(entry.entry())
        .ifPresentOrElse(amount -> add(amount, entry.outcome()), () -> withoutAmount++);
    if (entry.outcome() != Outcome.COLLECTED && ++notCollected <= LeftOut.LIMIT) {
      leftOut.add(new LeftOut(entry.entry().userId(), entry.outcome(), entry.reason()));
    }
    if (entry.outcome() == Outcome.REJECTED) {
      rejected++;
      String reason =
          Text.line(Objects.toString(entry.reason(), "(no reason given)"), LONGEST_REASON);
      if (reasons.size() < MOST_REASONS || reasons.containsKey(reason)) {
        reasons.merge(reason, 1L, Long::sum);
      }
    }
  }

  private void add(Amount amount, Outcome outcome) {
    String currency = Objects.toString(amount.currency(), "");
    BigDecimal value = amount.value();
    if (value == null || (sums.size() == MOST_CURRENCIES && !sums.containsKey(currency))) {
      unreadable++;
    } else {
      sums.computeIfAbsent(currency, unused -> new EnumMap<>(Outcome.class))
          .merge(outcome, new Sum(amount.currency(), outcome, 1, value), Sum::plus);
    }
  }

  List<Sum> sums() {
    return sums.values().stream().flatMap(byOutcome -> byOutcome.values().stream()).toList();
  }

  long unreadable() {
    return unreadable;
  }

  long withoutAmount() {
    return withoutAmount;
  }

  /** What the sums leave out. Nothing, where no entry has an amount. */
  List<String> gapsInSums(long purged) {
    List<String> gaps = new ArrayList<>();
    if (unreadable > 0) {
      gaps.add(
          "Not in the sums: " + Text.entries(unreadable) + " whose amount cannot be added up.");
    }
    boolean anyAmount = unreadable > 0 || !sums.isEmpty();
    if (anyAmount && withoutAmount > 0) {
      gaps.add("Not in the sums: " + Text.entries(withoutAmount) + " with no amount.");
    }
    if (anyAmount && purged > 0) {
      gaps.add("Not in the sums: " + Text.entries(purged) + " purged.");
    }
    return gaps;
  }

  /** The commonest reasons for a rejection, and one more for all the rest. */
  List<Reason> reasons(int most) {
    List<Reason> commonest = new ArrayList<>();
    reasons.entrySet().stream()
        .sorted(
            Map.Entry.<String, Long>comparingByValue()
                .reversed()
                .thenComparing(Map.Entry.comparingByKey()))
        .limit(most)
        .forEach(reason -> commonest.add(new Reason(reason.getKey(), reason.getValue())));
    long rest = rejected - commonest.stream().mapToLong(Reason::entries).sum();
    if (rest > 0) {
      commonest.add(new Reason("(all other reasons)", rest));
    }
    return commonest;
  }

  /** The first entries that were not collected. */
  List<LeftOut> leftOut() {
    return leftOut;
  }

  long notCollected() {
    return notCollected;
  }
}
