package winnow.ledger.intake;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import java.util.stream.Stream;
import winnow.ledger.ReviewLimits;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Text;

/** The limits that one list can trip by itself. Each reason is fit for workflow history. */
public record Review(Tx tx, ListHeader header) {
  private static final int LEAST_EARLIER_DATES = 3;
  private static final int LEAST_ENTRIES_FOR_GROWTH = 100;

  /** {@code fetchedOn} is the day on which a daily list's source was asked. */
  public List<String> limitsTripped(ListFigures list, LocalDate fetchedOn) {
    List<String> reasons = new ArrayList<>();
    if (header.daily() && limits().undatedSource() && !header.dueDate().equals(fetchedOn)) {
      reasons.add(
          "It is due on "
              + header.dueDate()
              + ", but source.url has no {date}, so the source gave the list of "
              + fetchedOn
              + ".");
    }
    if (header.daily()) {
      growth(list).ifPresent(reasons::add);
    }
    reasons.addAll(
        overLimits(
            "review.entry_over", "It has an entry of ", limits().entryOver(), list.largest()));
    if (needsSecondPerson()) {
      reasons.add(
          "It was started by "
              + Objects.toString(header.startedBy(), "a person or a service")
              + ", and review.hand_started asks for somebody else's approval.");
    }
    return reasons;
  }

  boolean needsSecondPerson() {
    return limits().handStarted() && !header.scheduled();
  }

  public static String describe(List<String> reasons, ListFigures list) {
    return "The list is held for review, and has "
        + ListFigures.describe(list.entries(), list.sums())
        + ". "
        + String.join(" ", reasons);
  }

  /**
   * Compares amounts with a limit for each currency. What has no limit cannot be shown to be under
   * it.
   */
  static List<String> overLimits(
      String key, String subject, Map<String, BigDecimal> limits, Map<String, BigDecimal> amounts) {
    if (limits.isEmpty()) {
      return List.of();
    }
    return amounts.entrySet().stream()
        .flatMap(
            found -> {
              BigDecimal limit = limits.get(found.getKey());
              if (limit == null) {
                return Stream.of(
                    key
                        + " has no limit for entries "
                        + (found.getKey().isEmpty()
                            ? "with no amount or no known currency."
                            : "in " + found.getKey() + "."));
              }
              return found.getValue().compareTo(limit) > 0
                  ? Stream.of(
                      subject
                          + Text.money(found.getKey(), found.getValue())
                          + ", and "
                          + key
                          + " is "
                          + Text.money(found.getKey(), limit)
                          + ".")
                  : Stream.<String>empty();
            })
        .limit(10)
        .toList();
  }

  private Optional<String> growth(ListFigures list) {
    BigDecimal times = limits().growth();
    if (times.signum() == 0 || list.entries() < LEAST_ENTRIES_FOR_GROWTH) {
      return Optional.empty();
    }
    List<UsualLists.Usual> usual = UsualLists.before(tx, header);
    if (usual.stream()
            .map(UsualLists.Usual::due)
            .filter(header.dueDate()::isAfter)
            .distinct()
            .count()
        < LEAST_EARLIER_DATES) {
      return Optional.empty();
    }
    long mostEntries = 0;
    Map<String, BigDecimal> mostMoney = new TreeMap<>();
    for (UsualLists.Usual earlier : usual) {
      ListFigures figures = ListFigures.letThrough(tx, earlier.id());
      mostEntries = Math.max(mostEntries, figures.entries());
      figures.sums().forEach((currency, sum) -> mostMoney.merge(currency, sum, BigDecimal::max));
    }
    BiPredicate<BigDecimal, BigDecimal> isOver =
        (own, most) -> own.compareTo(most.multiply(times)) > 0;
    boolean grown =
        isOver.test(BigDecimal.valueOf(list.entries()), BigDecimal.valueOf(mostEntries))
            || list.sums().entrySet().stream()
                .anyMatch(
                    sum ->
                        isOver.test(
                            sum.getValue(), mostMoney.getOrDefault(sum.getKey(), BigDecimal.ZERO)));
    return grown
        ? Optional.of(
            "That is over "
                + times.toPlainString()
                + " times the usual (review.growth). The largest daily lists of the last "
                + UsualLists.DAYS
                + " days had "
                + ListFigures.describe(mostEntries, mostMoney)
                + ".")
        : Optional.empty();
  }

  private ReviewLimits limits() {
    return tx.policy().review();
  }
}
