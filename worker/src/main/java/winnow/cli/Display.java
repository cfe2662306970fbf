package winnow.cli;

import static java.util.Objects.requireNonNull;

import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import winnow.ledger.Overview;
import winnow.provider.Verdict;
import winnow.report.Wording;
import winnow.workflows.Advice;
import winnow.workflows.Call;
import winnow.workflows.Cause;
import winnow.workflows.Text;
import winnow.workflows.Totals;

/** How totals and parked batches look on a terminal. */
final class Display {
  static void totals(Terminal terminal, Totals totals) {
    terminal.say("Collection date " + totals.collectionDate() + ", " + totals.summary());
    if (!totals.leftOut().isEmpty()) {
      terminal.say("Left out:");
    }
    totals.leftOut().forEach(entry -> terminal.say("  " + Wording.leftOut(entry)));
    long more = totals.total() - totals.collected() - totals.leftOut().size();
    if (more > 0) {
      terminal.say(
          "  and "
              + Text.number(more)
              + " more: `winnow report --date "
              + totals.collectionDate()
              + "`");
    }
  }

  /** Each parked batch, and what to type for the first of each cause. */
  static void parked(Terminal terminal, List<Overview.OpenBatch> batches) {
    Set<Cause> advised = EnumSet.noneOf(Cause.class);
    for (Overview.OpenBatch batch : batches) {
      batch
          .parked()
          .ifPresent(
              parked -> {
                Call call = requireNonNull(parked.call());
                String attempt = call.attempt();
                terminal.say(
                    "Needs attention: "
                        + batch.workflowId()
                        + ", "
                        + Text.entries(call.entries())
                        + ", cause "
                        + parked.cause().word()
                        + ", attempt "
                        + attempt);
                terminal.say("  " + parked.why());
                if (advised.add(parked.cause())) {
                  Advice advice = Advice.on(parked.cause(), batch.workflowId(), attempt);
                  terminal.say("  " + advice.money());
                  advice
                      .choices()
                      .forEach(
                          choice -> terminal.say("    " + choice.when() + ": " + choice.command()));
                }
              });
    }
  }

  /** A verdict's consequence, for those who try a reply out. */
  static String meaning(Verdict verdict) {
    String next =
        verdict instanceof Verdict.Accepted
            ? "collected"
            : verdict instanceof Verdict.Named
                ? "rejected, and the others "
                    + (verdict.othersCharged() ? "collected" : "sent again")
                : verdict instanceof Verdict.Closed
                    ? "waits for the next business day"
                    : verdict instanceof Verdict.Deferred
                        ? "sent again later"
                        : verdict instanceof Verdict.Refused
                            ? "needs attention (refused)"
                            : "needs attention (in_doubt)";
    return next
        + ". "
        + verdict.why()
        + (verdict instanceof Verdict.Unclear unclear && !unclear.detail().isEmpty()
            ? " " + unclear.detail()
            : "");
  }

  private Display() {}
}
