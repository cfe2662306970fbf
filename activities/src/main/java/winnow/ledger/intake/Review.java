package winnow.ledger.intake;

import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import winnow.ledger.ReviewLimits;
import winnow.ledger.db.Tx;
import winnow.workflows.format.Text;

/** The limits that one list can trip by itself. Each reason is fit for workflow history. */
public record Review(Tx tx, ListHeader header) {
  private static final int LEAST_ENTRIES_FOR_GROWTH = 100;

  /** {@code fetchedOn} is the day on which a daily list's source was asked. */
  public List<String> limitsTripped(ListFigures list, LocalDate fetchedOn) {
    List<String> reasons = new ArrayList<>();
    if (header.daily() && limits().undatedSource() && !header.dueDate().equals(fetchedOn)) {
      reasons.add(
          "It is due on "
              + header.dueDate()
              + ", but the source takes no {date}, so it gave the list of "
              + fetchedOn
              + ".");
    }
    if (header.daily()) {
      growth(list).ifPresent(reasons::add);
    }
    reasons.addAll(
        overLimits(
            "review.entry_over", "Its largest entry is ", limits().entryOver(), list.largest()));
    Optional.ofNullable(list.overLimit()).ifPresent(reasons::add);
    Optional.ofNullable(header.recollectReview()).ifPresent(reasons::add);
    if (needsSecondPerson()) {
      reasons.add(
          header.startedBy() == null
              ? "It was started with no name, so review.hand_started asks for approvals by two people."
              : "It was started by "
                  + header.startedBy()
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
    UsualLists usual = UsualLists.of(tx, header);
    return usual.isExceeded(times, list)
        ? Optional.of(
            "That is over "
                + times.toPlainString()
                + " times the usual (review.growth). The largest daily lists of the last "
                + UsualLists.DAYS
                + " days had "
                + ListFigures.describe(usual.largest(), usual.largestSums())
                + ".")
        : Optional.empty();
  }

  private ReviewLimits limits() {
    return tx.policy().review();
  }
}
