package winnow.report;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.ledger.query.RecordedAct;
import winnow.ledger.query.RecordedAttempt;
import winnow.ledger.report.RecordedList;
import winnow.ledger.store.ListKind;
import winnow.operations.health.Problem;
import winnow.workflows.Amounts;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.LowercaseEnum;
import winnow.workflows.format.Text;

/** The phrases that text reports, HTML reports and other commands share. */
public final class Wording {
  private static final int MOST_DATES = 10;
  static final int LONGEST_REASON = 300;

  /** As in "2027-01-04", or "2027-01-04 to 2027-01-08". */
  public static String dates(LocalDate from, LocalDate to) {
    return from.equals(to) ? from.toString() : from + " to " + to;
  }

  /** Whether a day is complete, its totals, and under them its remarks. */
  public static List<String> day(Days.Day day) {
    return Stream.concat(
            Stream.of(day.date() + ": " + day.completeness() + ". " + day.totals().summary()),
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

  /** A line on business days that have no list, if there are any. */
  static Stream<String> missing(List<LocalDate> missing) {
    return missing.isEmpty()
        ? Stream.empty()
        : Stream.of(
            "Business days with no list: "
                + missing.stream().limit(MOST_DATES).map(LocalDate::toString).collect(joining(", "))
                + (missing.size() > MOST_DATES
                    ? " and " + Text.number(missing.size() - MOST_DATES) + " more."
                    : "."));
  }

  public static String leftOut(LeftOut entry) {
    return entry.userId()
        + "  "
        + requireNonNull(entry.outcome()).word()
        + (entry.reason() == null ? "" : "  " + Text.line(entry.reason(), LONGEST_REASON));
  }

  /** What an act was done to. */
  public static String subject(RecordedAct act) {
    return act.userKey() != null
        ? "user " + act.userKey()
        : Objects.toString(act.workflowId(), "")
            + (act.attempt() == null ? "" : " attempt " + act.attempt());
  }

  /** What came of a call, and who decided it. */
  public static String result(RecordedAttempt attempt) {
    return Objects.toString(attempt.why(), "No reply yet.")
        + (attempt.decision() == null
            ? ""
            : " Decided: " + attempt.decision() + ", by " + attempt.decidedBy() + ".");
  }

  /** As in "1,188 collected, 12 in doubt". */
  public static String counts(Totals totals) {
    return outcomes(totals).stream()
        .map(outcome -> Text.number(totals.count(outcome)) + " " + label(outcome))
        .collect(joining(", "));
  }

  /** The outcomes that some entry has. */
  public static List<Outcome> outcomes(Totals totals) {
    return Stream.of(Outcome.values()).filter(outcome -> totals.count(outcome) > 0).toList();
  }

  /** A stored word as people write it: "in doubt". */
  public static String label(LowercaseEnum word) {
    return word.word().replace('_', ' ');
  }

  /** The sums of all outcomes together, as in "EUR 1,200.50". Empty if no entry has an amount. */
  public static String money(Amounts amounts) {
    return Text.money(amounts.byCurrency(outcome -> true));
  }

  /** As in "EUR 1,180.00 collected, EUR 20.00 rejected". */
  public static List<String> sums(Amounts amounts) {
    return Stream.of(Outcome.values())
        .filter(outcome -> amounts.sums().stream().anyMatch(sum -> sum.outcome() == outcome))
        .map(outcome -> Text.money(amounts.byCurrency(outcome::equals)) + " " + label(outcome))
        .toList();
  }

  /** What a person can do about a problem, a line each. */
  public static List<String> nextSteps(Problem problem) {
    return problem.remedies().stream().map(Remedy::inShell).toList();
  }

  public static String moreProblems(Excerpt<Problem> ofKind) {
    return "And "
        + Text.number(ofKind.more())
        + " more of the kind "
        + ofKind.shown().get(0).kind().word()
        + ". `winnow status --all` lists them.";
  }

  /** As in ", 3 with a retry planned", or empty. */
  public static String retries(DebtGroup group) {
    return group.retries() == 0
        ? ""
        : ", " + Text.number(group.retries()) + " with a retry planned";
  }

  public static String kind(ListKind kind) {
    return switch (kind) {
      case DAILY -> "daily list";
      case GIVEN -> "given list";
      case RECOLLECT -> "recollect";
      case RETRY -> "retries";
      case IMPORT -> "import";
    };
  }

  /** Who started a list. */
  public static String starter(RecordedList list) {
    return Objects.toString(list.header().startedBy(), "(no name given)");
  }

  /** How a list's review ended. Empty if it had none. */
  public static String approval(RecordedList list) {
    if (list.review() == null) {
      return "";
    }
    if (list.approvedBy() != null) {
      return "approved by " + list.approvedBy();
    }
    return list.open() ? "held for review" : "held for review, and never approved";
  }

  private Wording() {}
}
