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
import winnow.ledger.query.ReportSnapshot;
import winnow.workflows.LeftOut;
import winnow.workflows.format.Text;

/** What the formats for people say alike. */
public final class Wording {
  private static final int MOST_DATES = 10;

  /** As in "2027-01-04", or "2027-01-04 to 2027-01-08". */
  public static String dates(LocalDate from, LocalDate to) {
    return from.equals(to) ? from.toString() : from + " to " + to;
  }

  /** A day's standing and totals, and under them its remarks. */
  public static List<String> day(Days.Day day) {
    return Stream.concat(
            Stream.of(day.date() + ": " + day.standing() + ". " + day.totals().summary()),
            remarks(day).stream().map(remark -> "  " + remark))
        .toList();
  }

  static List<String> remarks(Days.Day day) {
    List<String> remarks = new ArrayList<>(day.remarks());
    if (day.purged() > 0) {
      remarks.add(
          "Purged: "
              + Text.entries(day.purged())
              + ", still in the counts but in no list of entries, amounts or reasons.");
    }
    return remarks;
  }

  /** A line on business days that have no list, if there are any. */
  static Stream<String> missing(ReportSnapshot extract) {
    List<LocalDate> missing = extract.missing();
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
        + (entry.reason() == null ? "" : "  " + Text.line(entry.reason(), Tally.LONGEST_REASON));
  }

  /** What an act was done to. */
  static String subject(RecordedAct act) {
    return act.userKey() != null
        ? "user " + act.userKey()
        : Objects.toString(act.workflowId(), "")
            + (act.attempt() == null ? "" : " attempt " + act.attempt());
  }

  static String result(RecordedAttempt attempt) {
    return Objects.toString(attempt.why(), "No reply yet.")
        + (attempt.decision() == null
            ? ""
            : " Decided: " + attempt.decision() + ", by " + attempt.decidedBy() + ".");
  }

  private Wording() {}
}
