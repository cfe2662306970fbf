package winnow.operations.health;

import java.time.LocalDate;
import java.util.stream.Stream;
import winnow.ledger.query.AdoptionGap;
import winnow.ledger.query.Days;
import winnow.ledger.query.ScheduledRuns;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** The problems of whole dates. */
final class DayChecks {
  static Stream<Problem> overdue(Situation now) {
    return now.days().stream()
        .filter(Days.Day::overdue)
        .map(
            day ->
                Problem.of(
                        ProblemKind.OVERDUE,
                        day.date().toString(),
                        "The hours of "
                            + day.date()
                            + " are over, with "
                            + Text.entries(day.totals().open())
                            + " still open.",
                        new Remedy("See what is open", Action.leftOut(day.date())))
                    .onDate(day.date()));
  }

  static Stream<Problem> missingLists(Situation now) {
    return new ScheduledRuns(now.ledger()).missing().stream().map(DayChecks::missingList);
  }

  private static Problem missingList(ScheduledRuns.Missing missing) {
    LocalDate due = missing.due();
    return Problem.of(
            ProblemKind.MISSING_LIST,
            due.toString(),
            "The scheduled list of "
                + due
                + " is missing."
                + (missing.beforeAdoption()
                    ? " It was due to be sent before this ledger was adopted, so fetching it again could charge people twice."
                    : ""),
            missing.beforeAdoption()
                ? importFor(due.toString())
                : new Remedy("Collect it", Action.daily(due)),
            new Remedy("If nothing is owed", Action.ack(due)))
        .onDate(due);
  }

  static Stream<Problem> missingCharges(Situation now) {
    return AdoptionGap.of(now.ledger()).stream()
        .map(
            gap ->
                Problem.of(
                    ProblemKind.MISSING_CHARGES,
                    gap.to().toString(),
                    "This ledger was adopted, and may lack charges made "
                        + (gap.from() == null ? "on any day up" : "from " + gap.from())
                        + " to "
                        + gap.to()
                        + ". Get the provider's records of those days, and import what it charged for each due date before you resume.",
                    importFor(gap.to().equals(gap.from()) ? gap.to().toString() : "DATE")));
  }

  private static Remedy importFor(String date) {
    return new Remedy(
        "Record whom the provider charged",
        Action.shell("import", "--file", "FILE", "--date", date, "--note", "WHY"));
  }

  private DayChecks() {}
}
