package winnow.cli.operate;

import static java.util.stream.Collectors.groupingBy;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import winnow.cli.support.Display;
import winnow.cli.support.Terminal;
import winnow.ledger.query.Days;
import winnow.ledger.query.OpenBatches.OpenBatch;
import winnow.operations.health.Assessment;
import winnow.operations.health.HealthReport;
import winnow.operations.health.Problem;
import winnow.operations.health.ProblemKind;
import winnow.report.Wording;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

/** How the health report looks on a terminal. */
record StatusText(Terminal terminal, boolean everyProblem) {
  /** Hundreds of batches usually share one cause, and a few of them show it. */
  private static final int SHOWN_OF_A_KIND = 3;

  private static final int SHOWN_REASONS = 10;
  private static final int LONGEST_SUMS = 500;

  void days(HealthReport report) {
    for (Days.Day day : report.days()) {
      Wording.day(day).forEach(terminal::say);
      String sums = Wording.sums(day.amounts(), day.returns());
      if (!sums.isEmpty()) {
        terminal.say("  " + Text.line(sums, LONGEST_SUMS) + ".");
      }
    }
  }

  /** The batches that need nobody, one line for each thing that they wait for. */
  void open(HealthReport report) {
    Map<String, List<OpenBatch>> byReason =
        report.open().stream()
            .filter(batch -> batch.parked().isEmpty())
            .collect(groupingBy(StatusText::why, LinkedHashMap::new, Collectors.toList()));
    int shown = everyProblem ? byReason.size() : SHOWN_REASONS;
    byReason.values().stream()
        .limit(shown)
        .forEach(batches -> sayOpen(batches, why(batches.get(0))));
    List<OpenBatch> rest = byReason.values().stream().skip(shown).flatMap(List::stream).toList();
    if (!rest.isEmpty()) {
      sayOpen(rest, "`winnow status --all` says what they wait for.");
    }
  }

  private void sayOpen(List<OpenBatch> batches, String why) {
    String others = batches.size() > 1 ? " and " + (batches.size() - 1) + " more" : "";
    String entries = Text.entries(batches.stream().mapToLong(OpenBatch::open).sum());
    terminal.say("Open: " + batches.get(0).workflowId() + others + ", " + entries + ". " + why);
  }

  static String why(OpenBatch batch) {
    return batch.obstacle() instanceof Step.Waiting waiting
        ? waiting.why()
        : "Queued, or in a call.";
  }

  void problems(HealthReport report) {
    for (ProblemKind kind : ProblemKind.values()) {
      List<Problem> problems = report.of(kind);
      int shown = everyProblem ? problems.size() : SHOWN_OF_A_KIND;
      problems.stream().limit(shown).forEach(problem -> Display.problem(terminal, problem));
      Wording.moreProblems(problems, shown).ifPresent(terminal::say);
    }
  }

  /** The last lines: the dates that stand out, and the verdict. */
  void verdict(Assessment assessment) {
    assessment.warnings().forEach(terminal::say);
    terminal.say(assessment.headline());
  }
}
