package winnow.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.ledger.query.RecordedAttempt;
import winnow.ledger.query.Returns;
import winnow.operations.health.Problem;
import winnow.workflows.Amounts;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.format.Text;

/** The phrases that text reports, HTML reports and other commands share. */
public final class Wording {
  static final int LONGEST_REASON = 300;

  /** As in "2027-01-04", or "2027-01-04 to 2027-01-08". */
  public static String dates(LocalDate from, LocalDate to) {
    return from.equals(to) ? from.toString() : from + " to " + to;
  }

  /** Whether a day is complete, its totals, and under them its remarks. */
  public static List<String> day(Days.Day day) {
    return Stream.concat(
            Stream.of(
                day.date()
                    + ": "
                    + day.completeness()
                    + ". "
                    + counts(day.totals(), day.returns())),
            remarks(day).stream().map(remark -> "  " + remark))
        .toList();
  }

  static List<String> remarks(Days.Day day) {
    List<String> remarks = new ArrayList<>(day.remarks());
    if (day.purged() > 0) {
      remarks.add(
          "Purged: "
              + Text.entries(day.purged())
              + ", still in the counts and sums, but no longer known by name.");
    }
    return remarks;
  }

  public static String leftOut(LeftOut entry) {
    return entry.userId()
        + (entry.reference() == null ? "" : "  " + entry.reference())
        + "  "
        + requireNonNull(entry.outcome()).word()
        + (entry.reason() == null ? "" : "  " + Text.line(entry.reason(), LONGEST_REASON));
  }

  /** What came of a call, and who decided it. */
  public static String result(RecordedAttempt attempt) {
    return Objects.toString(attempt.why(), "No reply yet.")
        + (attempt.decision() == null
            ? ""
            : " Decided: " + attempt.decision() + ", by " + attempt.decidedBy() + ".");
  }

  /** As in "1,200 entries: 1,188 collected (40 returned), 12 rejected." */
  public static String counts(Totals totals, Returns returns) {
    return Text.entries(totals.total())
        + outcomes(totals).stream()
            .map(outcome -> count(totals, returns, outcome))
            .collect(joining(", ", totals.total() == 0 ? "" : ": ", "."));
  }

  static String count(Totals totals, Returns returns, Outcome outcome) {
    return Text.number(totals.count(outcome))
        + " "
        + outcome.word()
        + (outcome == Outcome.COLLECTED && returns.entries() > 0
            ? " (" + Text.number(returns.entries()) + " returned)"
            : "");
  }

  /** The outcomes that some entry has. */
  static List<Outcome> outcomes(Totals totals) {
    return Stream.of(Outcome.values()).filter(outcome -> totals.count(outcome) > 0).toList();
  }

  /**
   * As in "EUR 1,180.00 collected (EUR 400.00 returned), EUR 20.00 rejected". Empty if there is no
   * sum.
   */
  public static String sums(Amounts amounts, Returns returns) {
    return Stream.of(Outcome.values())
        .map(outcome -> sum(amounts, returns, outcome))
        .filter(sum -> !sum.isEmpty())
        .collect(joining(", "));
  }

  /**
   * Invalid entries get no sum here, since the amount is often what is wrong with them. A report
   * adds up their usable amounts under what is still owed.
   */
  static String sum(Amounts amounts, Returns returns, Outcome outcome) {
    String sum = Text.money(amounts.byCurrency(outcome::equals));
    if (sum.isEmpty() || outcome == Outcome.INVALID) {
      return "";
    }
    return sum
        + " "
        + outcome.word()
        + (outcome == Outcome.COLLECTED && !returns.sums().isEmpty()
            ? " (" + Text.money(returns.sums()) + " returned)"
            : "");
  }

  /** The sum of some outcomes, written out for each currency. */
  static List<String> byCurrency(Amounts amounts, Predicate<Outcome> counted) {
    return amounts.byCurrency(counted).entrySet().stream()
        .map(sum -> Text.money(sum.getKey(), sum.getValue()))
        .toList();
  }

  /** Counts the problems of one kind that come after the first {@code shown}, if there are any. */
  public static Optional<String> moreProblems(List<Problem> ofKind, int shown) {
    long more = Problem.count(ofKind) - Math.min(shown, ofKind.size());
    if (more == 0) {
      return Optional.empty();
    }
    return Optional.of(
        "And "
            + Text.number(more)
            + " more of the kind "
            + ofKind.get(0).kind().word()
            + (shown >= ofKind.size()
                ? ", which are listed once these are dealt with."
                : Problem.count(ofKind) > ofKind.size()
                    ? ". `winnow status --all` lists the first " + ofKind.size() + "."
                    : ". `winnow status --all` lists them."));
  }

  private Wording() {}
}
