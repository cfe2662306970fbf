package winnow.operator;

import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.operations.health.Assessment;
import winnow.operations.health.HealthReport;
import winnow.operations.health.Problem;
import winnow.operations.health.ProblemKind;
import winnow.report.Wording;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.advice.InWebUi;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** Writes the operator workflow's page from the list of problems, with what to do in the Web UI. */
public final class OperatorPages {
  /** An outage can park thousands of batches, and the first few say all that the others would. */
  private static final int MOST_OF_A_KIND = 5;

  private static final int MOST_DAYS = 14;

  public static OperatorPage of(HealthReport report, LocalDate today) {
    Assessment assessment = report.assessment();
    return new OperatorPage(
        Math.toIntExact(assessment.problems()),
        Stream.of(ProblemKind.values())
            .flatMap(kind -> report.of(kind).stream().limit(MOST_OF_A_KIND))
            .map(
                problem ->
                    new OperatorPage.Item(problem.kind().word(), problem.text(), remedies(problem)))
            .toList(),
        report.days().stream()
            .sorted(Comparator.comparing(Days.Day::date).reversed())
            .limit(MOST_DAYS)
            .map(OperatorPages::day)
            .toList(),
        today,
        assessment.headline(),
        assessment.warnings(),
        null);
  }

  private static String day(Days.Day day) {
    String sums = Text.line(Wording.sums(day.amounts(), day.returns()), 500);
    return day.date()
        + ", "
        + day.completeness()
        + ". "
        + Wording.counts(day.totals(), day.returns())
        + (sums.isEmpty() ? "" : " " + sums + ".");
  }

  /** What is done on a run's own page is offered there, so this page only points to it. */
  private static List<OperatorPage.Line> remedies(Problem problem) {
    OperatorPage.Line open =
        new OperatorPage.Line(
            "Open the workflow `"
                + problem.workflowId()
                + "`. Its User Metadata tab says what you can do.",
            null);
    return problem.remedies().stream()
        .map(remedy -> isOnTheRunsPage(remedy) ? open : OperatorPage.Line.of(remedy))
        .distinct()
        .toList();
  }

  private static boolean isOnTheRunsPage(Remedy remedy) {
    InWebUi how = remedy.action() == null ? null : remedy.action().inWebUi();
    return how instanceof InWebUi.Cancellation
        || (how instanceof InWebUi.Update update && !update.toOperator());
  }

  private OperatorPages() {}
}
