package winnow.operations.health;

import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.ledger.query.ScheduledRuns;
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
                        "winnow report --date " + day.date())
                    .onDate(day.date()));
  }

  static Stream<Problem> missingLists(Situation now) {
    return new ScheduledRuns(now.ledger())
        .missed().stream()
            .map(
                date ->
                    Problem.of(
                            ProblemKind.MISSING_LIST,
                            date.toString(),
                            "The scheduled list of "
                                + date
                                + " is missing. `winnow daily --date "
                                + date
                                + "` collects it.",
                            "winnow daily --date " + date)
                        .onDate(date));
  }

  private DayChecks() {}
}
