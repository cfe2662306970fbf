package winnow.cli.support;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import winnow.ledger.query.OpenBatches.OpenBatch;
import winnow.ledger.query.Returns;
import winnow.operations.health.Problem;
import winnow.provider.Verdict;
import winnow.report.Wording;
import winnow.workflows.LeftOut;
import winnow.workflows.Outcome;
import winnow.workflows.Totals;
import winnow.workflows.activity.Step;
import winnow.workflows.advice.Advice;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** How totals and parked batches look on a terminal. */
public final class Display {
  /** An entry that is pending is not left out, and is only counted. */
  public static void totals(Terminal terminal, Totals totals, Returns returns) {
    terminal.say(
        "Collection date " + totals.collectionDate() + ", " + Wording.counts(totals, returns));
    long leftOut = totals.total() - totals.collected() - totals.pending();
    if (leftOut > 0) {
      terminal.say("Left out:");
    }
    List<LeftOut> named =
        totals.leftOut().stream().filter(entry -> entry.outcome() != Outcome.PENDING).toList();
    named.forEach(entry -> terminal.say("  " + Wording.leftOut(entry)));
    long more = leftOut - named.size();
    if (more > 0) {
      terminal.say(
          (named.isEmpty() ? "  " + Text.entries(more) : "  and " + Text.number(more) + " more")
              + ": `winnow report --date "
              + totals.collectionDate()
              + " --format csv` has them all.");
    }
  }

  public static void problem(Terminal terminal, Problem problem) {
    terminal.say(problem.text());
    problem.remedies().forEach(remedy -> terminal.say("    " + remedy.inShell()));
  }

  /** Each parked batch of a cancelled run, and what to type for the first of each kind. */
  public static void parked(Terminal terminal, List<OpenBatch> batches) {
    Set<List<String>> advised = new HashSet<>();
    for (OpenBatch batch : batches) {
      if (batch.obstacle() instanceof Step.Parked parked && parked.call() != null) {
        terminal.say(batch.headline());
        terminal.say("  " + parked.why());
        Advice advice = batch.advice(/* hasWorkflow= */ false);
        if (advised.add(advice.remedies().stream().map(Remedy::when).toList())) {
          terminal.say("  " + advice.money());
          advice.remedies().forEach(remedy -> terminal.say("    " + remedy.inShell()));
        }
      }
    }
  }

  /**
   * What Winnow would do after this verdict, for {@code check --reply} and a dry run of {@code
   * recheck}.
   */
  public static String meaning(Verdict verdict) {
    String next =
        switch (verdict.kind()) {
          case ACCEPTED -> "collected";
          case NAMED ->
              "rejected, and the others " + (verdict.othersCharged() ? "collected" : "sent again");
          case SUBMITTED -> "submitted, and looked up until there is a result";
          case CLOSED -> "waits for the next business day";
          case DEFERRED -> "sent again later";
          case REFUSED -> "needs attention (refused)";
          case UNCLEAR -> "needs attention (in_doubt)";
        };
    return next + ". " + verdict.why() + (verdict.detail().isEmpty() ? "" : " " + verdict.detail());
  }

  private Display() {}
}
