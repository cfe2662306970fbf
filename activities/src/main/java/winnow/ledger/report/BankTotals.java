package winnow.ledger.report;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.ledger.store.BankSums;
import winnow.workflows.Amounts;
import winnow.workflows.Outcome;

/**
 * What the bank has made of the collected entries of one currency.
 *
 * @param hasAmounts false for the entries that have no amount, which are only counted
 * @param recovered what retries collected, and the bank has not returned. It is part of {@code
 *     collected}
 */
public record BankTotals(
    @Nullable String currency,
    boolean hasAmounts,
    Part collected,
    Part settled,
    Part returned,
    Part recovered) {
  /** Some entries, and their sum in major units. */
  public record Part(long entries, BigDecimal amount) {
    Part plus(Part other) {
      return new Part(entries + other.entries, amount.add(other.amount));
    }

    Part minus(Part other) {
      return new Part(entries - other.entries, amount.subtract(other.amount));
    }
  }

  /** What the bank has said nothing of. */
  public Part unconfirmed() {
    return collected.minus(settled).minus(returned);
  }

  /**
   * The percentage of the collected entries that were returned. Banks count entries too, not money.
   */
  public BigDecimal returnRate() {
    return BigDecimal.valueOf(100 * returned.entries())
        .divide(BigDecimal.valueOf(collected.entries()), 2, RoundingMode.HALF_UP);
  }

  /**
   * One for each currency that was collected in, and one for the collected entries with no amount.
   */
  static List<BankTotals> of(long collected, Amounts amounts, List<BankSums.Sum> bank) {
    List<BankTotals> totals = new ArrayList<>();
    long withoutAmount = collected;
    for (Amounts.Sum sum : amounts.sums()) {
      if (sum.outcome() == Outcome.COLLECTED) {
        totals.add(of(sum.currency(), true, new Part(sum.entries(), sum.value()), bank));
        withoutAmount -= sum.entries();
      }
    }
    if (withoutAmount > 0) {
      totals.add(of(null, false, new Part(withoutAmount, BigDecimal.ZERO), bank));
    }
    return totals;
  }

  private static BankTotals of(
      @Nullable String currency, boolean hasAmounts, Part collected, List<BankSums.Sum> bank) {
    Part none = collected.minus(collected); // Zero, with the currency's decimals.
    Part settled = none;
    Part returned = none;
    for (BankSums.Sum sum : bank) {
      if (Objects.equals(sum.currency(), currency) && (sum.amount() != null) == hasAmounts) {
        Part part =
            new Part(sum.entries(), Objects.requireNonNullElse(sum.amount(), BigDecimal.ZERO));
        switch (sum.bank()) {
          case SETTLED -> settled = settled.plus(part);
          case RETURNED -> returned = returned.plus(part);
        }
      }
    }
    return new BankTotals(currency, hasAmounts, collected, settled, returned, none);
  }

  /** The same totals, for entries that are all retries. */
  BankTotals asRetries() {
    return new BankTotals(
        currency, hasAmounts, collected, settled, returned, collected.minus(returned));
  }

  /** Adds up by currency. The entries with no amount come last. */
  static List<BankTotals> total(Stream<BankTotals> parts) {
    Map<BankTotals, BankTotals> byCurrency =
        new TreeMap<>(
            Comparator.comparing((BankTotals part) -> !part.hasAmounts)
                .thenComparing(part -> Objects.toString(part.currency, "")));
    parts.forEach(part -> byCurrency.merge(part, part, BankTotals::plus));
    return List.copyOf(byCurrency.values());
  }

  private BankTotals plus(BankTotals other) {
    return new BankTotals(
        currency,
        hasAmounts,
        collected.plus(other.collected),
        settled.plus(other.settled),
        returned.plus(other.returned),
        recovered.plus(other.recovered));
  }
}
