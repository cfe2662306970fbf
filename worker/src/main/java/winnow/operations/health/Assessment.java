package winnow.operations.health;

import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.workflows.format.Text;

/**
 * The answer to "is all well?", which the Web UI, the report and {@code status} all give.
 *
 * @param problems how many need a person, with those that are not listed
 * @param warnings a sentence for each date that stands out, though nothing waits for a person
 */
public record Assessment(long problems, List<String> warnings) {
  /** The same limit as the alert WinnowReturnRateHigh has. */
  private static final int HIGHEST_RETURN_PERCENT = 5;

  /** Only {@code ATTENTION} changes an exit code. */
  public enum Level {
    CALM,
    WARNING,
    ATTENTION
  }

  public static Assessment of(List<Problem> problems, List<Days.Day> days) {
    return new Assessment(
        Problem.count(problems), days.stream().flatMap(Assessment::warning).toList());
  }

  private static Stream<String> warning(Days.Day day) {
    if (day.cancelled()) {
      return Stream.of(
          "Nothing was collected for %s: %s cancelled. If that was meant, acknowledge the date."
              .formatted(
                  day.date(),
                  Text.entries(day.totals().cancelled())
                      + (day.totals().cancelled() == 1 ? " was" : " were")));
    }
    long returned = day.returns().entries();
    long collected = day.totals().collected();
    if (collected == 0 || returned * 100 <= collected * HIGHEST_RETURN_PERCENT) {
      return Stream.empty();
    }
    BigDecimal rate =
        BigDecimal.valueOf(returned * 100)
            .divide(BigDecimal.valueOf(collected), 2, RoundingMode.UP);
    return Stream.of(
        "The bank returned %s of the %s collected for %s. That is %s%%, and the limit is %s%%."
            .formatted(
                Text.number(returned),
                Text.entries(collected),
                day.date(),
                rate.stripTrailingZeros().toPlainString(),
                HIGHEST_RETURN_PERCENT));
  }

  public Level level() {
    return problems > 0 ? Level.ATTENTION : warnings.isEmpty() ? Level.CALM : Level.WARNING;
  }

  /** As in "2 problems need attention, and 1 date stands out." */
  public String headline() {
    String open =
        Text.count(problems, "problem") + (problems == 1 ? " needs" : " need") + " attention";
    String dates =
        Text.count(warnings.size(), "date")
            + (warnings.size() == 1 ? " stands" : " stand")
            + " out";
    return switch (level()) {
      case CALM -> "Nothing needs attention.";
      case WARNING -> dates + ".";
      case ATTENTION -> open + (warnings.isEmpty() ? "." : ", and " + dates + ".");
    };
  }
}
