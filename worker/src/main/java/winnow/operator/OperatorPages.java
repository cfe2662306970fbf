package winnow.operator;

import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import winnow.ledger.query.Days;
import winnow.operations.health.HealthReport;
import winnow.operations.health.Problem;
import winnow.operations.health.ProblemKind;
import winnow.workflows.Decision;
import winnow.workflows.activity.Advice;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.activity.Step;
import winnow.workflows.activity.UpdateCall;
import winnow.workflows.format.Text;

/** Writes the operator workflow's page from the list of problems, with what to do in the Web UI. */
public final class OperatorPages {
  /** An outage can park thousands of batches, and the first few say all that the others would. */
  private static final int MOST_OF_A_KIND = 5;

  private static final int MOST_DAYS = 14;

  public static OperatorPage of(HealthReport report, LocalDate today) {
    return new OperatorPage(
        report.problems().size(),
        Stream.of(ProblemKind.values())
            .flatMap(kind -> report.of(kind).stream().limit(MOST_OF_A_KIND))
            .map(
                problem ->
                    new OperatorPage.Item(
                        problem.kind().word(), problem.text(), remedies(problem, report)))
            .toList(),
        report.days().stream()
            .sorted(Comparator.comparing(Days.Day::date).reversed())
            .limit(MOST_DAYS)
            .map(OperatorPages::day)
            .toList(),
        today);
  }

  private static String day(Days.Day day) {
    return day.date()
        + ", "
        + day.completeness()
        + ". "
        + day.totals().summary()
        + (day.amounts().sums().isEmpty()
            ? ""
            : " " + Text.line(day.amounts().summary(), 500) + ".");
  }

  private static List<OperatorPage.Remedy> remedies(Problem problem, HealthReport report) {
    return switch (problem.kind()) {
      case BRAKE -> List.of(send("After you have fixed the cause, lift the brake.", "resume"));
      case IN_DOUBT, REFUSED, CONTRADICTED -> parked(problem, report);
      case UNMATCHED_RETURN ->
          List.of(
              send(
                  "If you know which debit came back, name it. The update user shows debit IDs.",
                  "match",
                  "line",
                  problem.subject(),
                  "debit",
                  "the debit's ID"),
              send(
                  "If the line is about no debit, or tells nothing new, ignore it.",
                  "match",
                  "line",
                  problem.subject(),
                  "ignore",
                  "true"));
      case WORKFLOW_GONE -> gone(problem, report);
      case MISSING_LIST -> missingList(problem);
      case SHORTFALL -> shortfall(problem);
      case ARCHIVE ->
          List.of(
              say(
                  "To try again now, choose Start Workflow, with the type ArchiveWorkflow, this task queue and no input."),
              ack("If there is nothing more to do, say that you have seen it.", problem));
      case CALENDAR -> List.of(ack("If there are no more holidays, say so.", problem));
      default -> problem.workflowId() == null ? List.of() : List.of(open(problem));
    };
  }

  private static List<OperatorPage.Remedy> missingList(Problem problem) {
    return List.of(
        say(
            offers(problem, "daily")
                ? "To collect it, choose Start Workflow, with the type `DailyCollectionWorkflow`, this task queue and the input `{\"collection_date\": \"%s\"}`."
                    .formatted(problem.date())
                : "Do not start it again. Somebody with a shell must record whom the provider charged: `"
                    + problem.command()
                    + "`"),
        ack("If nothing is owed, say so.", problem));
  }

  private static List<OperatorPage.Remedy> shortfall(Problem problem) {
    String date = String.valueOf(problem.date());
    List<OperatorPage.Remedy> remedies =
        new ArrayList<>(List.of(send("See who, and why.", "left_out", "date", date)));
    if (offers(problem, "recollect")) {
      remedies.add(
          send(
              "Send the skipped entries again. If you know that they are other debts, add `\"as\"` with a due date after the user's last charge.",
              "recollect",
              "date",
              date));
    }
    remedies.add(ack("Once it is dealt with, or nothing is owed, say so.", problem));
    return remedies;
  }

  private static boolean offers(Problem problem, String command) {
    return String.valueOf(problem.command()).startsWith("winnow " + command + " ");
  }

  private static OperatorPage.Remedy ack(String text, Problem problem) {
    return send(text, "ack", "date", String.valueOf(problem.date()));
  }

  private static List<OperatorPage.Remedy> parked(Problem problem, HealthReport report) {
    String attempt = problem.subject();
    List<OperatorPage.Remedy> remedies = new ArrayList<>();
    remedies.add(send("See who was in the call, and the reply.", "attempt", "id", attempt));
    boolean gone =
        report.of(ProblemKind.WORKFLOW_GONE).stream()
            .anyMatch(other -> Objects.equals(other.workflowId(), problem.workflowId()));
    if (!gone) {
      remedies.add(open(problem));
    } else {
      // Its own page takes no update any more, so the decisions are offered here.
      Advice advice =
          report.open().stream()
              .filter(
                  batch ->
                      batch
                          .parked()
                          .map(Step.Parked::call)
                          .filter(call -> call.attempt().equals(attempt))
                          .isPresent())
              .findAny()
              .orElseThrow()
              .advice(false);
      for (Advice.Choice choice : advice.choices()) {
        Decision decision = choice.decision();
        if (decision != null) {
          remedies.add(
              send(
                  choice.when() + ".", "resolve", "decision", decision.word(), "attempt", attempt));
        }
      }
    }
    List<Problem> alike = report.of(problem.kind());
    if (alike.size() > 1 && alike.get(0).equals(problem)) {
      remedies.addAll(inBulk(problem.kind()));
    }
    return remedies;
  }

  private static List<OperatorPage.Remedy> inBulk(ProblemKind kind) {
    OperatorPage.Remedy recheck =
        send(
            "After you have corrected provider.reply, read every parked batch's reply again.",
            "resolve_all",
            "decision",
            "recheck");
    OperatorPage.Remedy retry =
        send(
            "After you have fixed the cause, send every refused batch again.",
            "resolve_all",
            "decision",
            "retry");
    return kind == ProblemKind.REFUSED
        ? List.of(retry, recheck)
        : kind == ProblemKind.IN_DOUBT ? List.of(recheck) : List.of();
  }

  /**
   * A batch with an attempt to decide is also a problem of that kind, which offers the decisions.
   */
  private static List<OperatorPage.Remedy> gone(Problem problem, HealthReport report) {
    return report.open().stream()
        .filter(batch -> problem.subject().equals(batch.runId() + " " + batch.workflowId()))
        .filter(batch -> batch.parked().map(Step.Parked::call).isEmpty())
        .map(
            batch ->
                send(
                    "Cancel its open entries.",
                    "cancel",
                    "workflow",
                    batch.replaced() ? batch.runId() : batch.workflowId()))
        .toList();
  }

  private static OperatorPage.Remedy open(Problem problem) {
    return say(
        "Open the workflow `"
            + problem.workflowId()
            + "`. Its User Metadata tab says what you can do.");
  }

  private static OperatorPage.Remedy say(String text) {
    return new OperatorPage.Remedy(text, null);
  }

  private static OperatorPage.Remedy send(String text, String update, String... fields) {
    return new OperatorPage.Remedy(text, UpdateCall.toOperator(update, fields));
  }

  private OperatorPages() {}
}
