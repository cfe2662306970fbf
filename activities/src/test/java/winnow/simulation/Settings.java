package winnow.simulation;

import java.math.BigDecimal;
import java.time.DayOfWeek;
import java.time.Duration;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.ZoneId;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import winnow.calendar.BusinessCalendar;
import winnow.entry.AmountUnit;
import winnow.ledger.Binding;
import winnow.ledger.EventType;
import winnow.ledger.Policy;
import winnow.ledger.RetryPolicy;
import winnow.ledger.ReviewLimits;
import winnow.testing.Policies;

/** One seed's configuration. People edit its holidays while it runs. */
final class Settings {
  final Set<LocalDate> holidays = new HashSet<>();
  final boolean amounts;

  /** Whether the bank sends statements. */
  final boolean statements;

  final Policy policy;

  Settings(Dice dice) {
    amounts = dice.chance(65);
    statements = dice.chance(50);
    policy =
        new Policy(
            calendar(dice),
            2 + dice.below(4),
            Duration.ofSeconds(30),
            dice.pick(List.of(Duration.ofMinutes(1), Duration.ofHours(1), Duration.ofDays(4))),
            dice.pick(List.of(0, 2, 5)),
            dice.chance(50)
                ? new Policy.Resending(
                    "bank", dice.pick(List.of(Duration.ofSeconds(80), Duration.ofDays(1))))
                : null,
            dice.chance(50)
                ? List.of(new Policy.Subscription("billing", Set.of(EventType.DEBTS_CHANGED)))
                : List.of(),
            null,
            AmountUnit.MAJOR,
            review(dice),
            () -> binding,
            retries(dice));
  }

  /** What the process that is acting now was configured with. */
  Binding binding = Policies.BINDING;

  private BusinessCalendar calendar(Dice dice) {
    return new BusinessCalendar(
        ZoneId.of("Asia/Singapore"),
        dice.chance(50) ? Set.of(DayOfWeek.SATURDAY, DayOfWeek.SUNDAY) : Set.of(),
        holidays,
        dice.chance(25)
            ? new BusinessCalendar.Hours(LocalTime.of(9, 0), LocalTime.of(16, 0))
            : BusinessCalendar.Hours.ALL_DAY,
        dice.pick(List.of(0, 0, 0, 1, 2)));
  }

  private RetryPolicy retries(Dice dice) {
    return !statements || dice.chance(15)
        ? RetryPolicy.NONE
        : new RetryPolicy(
            Set.of("AM04", "R01"),
            Collections.nCopies(
                1 + dice.below(3), Duration.ofSeconds(dice.pick(List.of(1, 1, 60)))),
            Duration.ofDays(dice.pick(List.of(1, 28))),
            Set.of());
  }

  private ReviewLimits review(Dice dice) {
    return new ReviewLimits(
        ReviewLimits.DEFAULT.growth(),
        amounts && dice.chance(20) ? Map.of("EUR", BigDecimal.valueOf(100)) : Map.of(),
        amounts && dice.chance(20) ? Map.of("EUR", BigDecimal.valueOf(70)) : Map.of(),
        dice.chance(10) ? 5 : 0,
        dice.chance(10),
        false);
  }

  /** Counts business days without Winnow's calendar, so that a fault in that would show. */
  LocalDate businessDay(LocalDate from, int later) {
    return Stream.iterate(from, day -> day.plusDays(1))
        .filter(
            day ->
                !holidays.contains(day)
                    && !policy.calendar().weekend().contains(day.getDayOfWeek()))
        .skip(later)
        .findFirst()
        .orElseThrow();
  }
}
