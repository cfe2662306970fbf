package winnow.workflows;

import static java.util.stream.Collectors.joining;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.annotation.JsonNaming;
import java.math.BigDecimal;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Text;

/**
 * Sums of money by currency and outcome, as reports and a closed run's memo have them.
 *
 * @param unreadable how many entries have an amount that cannot be added up
 * @param withoutAmount how many have none
 */
@JsonNaming(PropertyNamingStrategies.SnakeCaseStrategy.class)
@JsonIgnoreProperties(ignoreUnknown = true)
public record Amounts(List<Sum> sums, long unreadable, long withoutAmount) {
  public static final Amounts NONE = new Amounts(List.of(), 0, 0);

  /** A currency is free text, so their number needs a limit. Entries past it are unreadable. */
  private static final int MOST_CURRENCIES = 300;

  /**
   * The entries of one currency and outcome.
   *
   * @param amount in major units. It is text because most readers of JSON would round a number.
   */
  @JsonIgnoreProperties(ignoreUnknown = true)
  public record Sum(@Nullable String currency, Outcome outcome, long entries, String amount) {
    public Sum(@Nullable String currency, Outcome outcome, long entries, BigDecimal amount) {
      this(currency, outcome, entries, amount.toPlainString());
    }

    public BigDecimal value() {
      return new BigDecimal(amount);
    }

    /** As in "EUR 1,180.00 collected". */
    public String summary() {
      return Text.money(currency, value()) + " " + outcome.word();
    }

    private Sum plus(Sum other) {
      return new Sum(currency, outcome, entries + other.entries, value().add(other.value()));
    }
  }

  /** Adds up parts in any order. The result is sorted by currency, and then by outcome. */
  public static Amounts total(Iterable<Amounts> parts) {
    Map<String, Map<Outcome, Sum>> byCurrency = new TreeMap<>();
    long unreadable = 0;
    long withoutAmount = 0;
    for (Amounts part : parts) {
      unreadable += part.unreadable;
      withoutAmount += part.withoutAmount;
      for (Sum sum : part.sums) {
        String currency = Objects.toString(sum.currency(), "");
        if (byCurrency.size() == MOST_CURRENCIES && !byCurrency.containsKey(currency)) {
          unreadable += sum.entries();
        } else {
          byCurrency
              .computeIfAbsent(currency, unused -> new EnumMap<>(Outcome.class))
              .merge(sum.outcome(), sum, Sum::plus);
        }
      }
    }
    return new Amounts(
        byCurrency.values().stream().flatMap(sums -> sums.values().stream()).toList(),
        unreadable,
        withoutAmount);
  }

  public Amounts plus(Amounts other) {
    return total(List.of(this, other));
  }

  /** The same, with the sums of one outcome counted under another. */
  public Amounts relabel(Outcome from, Outcome to) {
    List<Sum> relabelled =
        sums.stream()
            .map(
                sum ->
                    sum.outcome() == from
                        ? new Sum(sum.currency(), to, sum.entries(), sum.amount())
                        : sum)
            .toList();
    return new Amounts(relabelled, unreadable, withoutAmount);
  }

  /** The sum of some outcomes in each currency. Entries with no currency are under "". */
  public Map<String, BigDecimal> byCurrency(Predicate<Outcome> counted) {
    Map<String, BigDecimal> totals = new TreeMap<>();
    sums.stream()
        .filter(sum -> counted.test(sum.outcome()))
        .forEach(
            sum ->
                totals.merge(Objects.toString(sum.currency(), ""), sum.value(), BigDecimal::add));
    return totals;
  }

  /** As in "EUR 1,180.00 collected, EUR 20.00 rejected". Empty if no entry has an amount. */
  public String summary() {
    return sums.stream().map(Sum::summary).collect(joining(", "));
  }
}
