package winnow.workflows.page;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;
import static winnow.workflows.page.Markdown.code;
import static winnow.workflows.page.Markdown.escape;
import static winnow.workflows.page.Markdown.list;

import java.time.Instant;
import java.time.LocalDate;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import winnow.workflows.Amounts;
import winnow.workflows.LeftOut;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.activity.RunOverview;
import winnow.workflows.activity.Step;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.Advice;
import winnow.workflows.advice.InWebUi.Update;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Text;

/** A run's details in the Web UI, in Markdown. {@code operator} is the operator workflow's ID. */
record RunDetailsPage(String operator) {
  static final String HOW_TO_SEND =
      "To send an update, open **More Actions**, choose **Send an Update**, and paste its JSON with your own name and values in it."
          + " For the answer, open the **Event History** tab, and the newest **Update Completed** event that has your name. Press R to refresh this page.";

  static String page(Status status, String markdown) {
    String cause = status.cause() == null ? "" : " (" + escape(status.cause().word()) + ")";
    return "**%s%s.** %s\n\n%s"
        .formatted(status.state().keyword(), cause, Markdown.sentences(status.detail()), markdown);
  }

  static String headline(Step.SendRest refused) {
    Call call = refused.call();
    return "Call %s sent %s: %s rejected, and nobody charged."
        .formatted(call.round(), Text.entries(call.entries()), Text.number(rejectedBy(refused)));
  }

  static String headline(Totals totals, @Nullable RunOverview overview) {
    return (totals.open() == 0
            ? ""
            : "This run closed with " + Text.entries(totals.open()) + " still open. ")
        + totals.summary()
        + (overview == null || overview.returned() == null ? "" : " " + overview.returned());
  }

  /** A parent's progress, and the first thing that its children wait for. */
  static String headline(RunOverview progress) {
    return "Children are collecting "
        + progress.summary()
        + progress.waits().stream()
            .findFirst()
            .map(wait -> " " + subject(wait) + ": " + wait.why())
            .orElse("");
  }

  private static int rejectedBy(Step.SendRest refused) {
    return refused.call().entries() - refused.left().size();
  }

  String refusal(Step.SendRest refused, LocalDate date) {
    return "**Next:** a new run sends the "
        + Text.entries(refused.left().size())
        + " left.\n\n"
        + entries("Named", refused.named(), rejectedBy(refused), date);
  }

  String result(Totals totals, @Nullable Call last, @Nullable RunOverview overview) {
    String lastCall =
        last == null
            ? ""
            : "Call %s was the last, and sent %s.\n\n"
                .formatted(last.round(), Text.entries(last.entries()));
    String open =
        totals.open() == 0
            ? ""
            : "These totals are not final. The open entries belong to children that go on without"
                + " this run, or that were terminated. The page of "
                + code(operator)
                + " has the day's totals as they are now. "
                + findingChildren(totals.collectionDate())
                + "\n\n";
    String later =
        totals.collected() == 0
            ? ""
            : "These figures are from when the run closed. The page of "
                + code(operator)
                + " shows what the bank has returned since.\n\n";
    return (open.isEmpty() ? later : open)
        + lastCall
        + (overview == null ? "" : amounts(overview) + waits(overview) + decisions(overview))
        + entries(
            "Left out",
            totals.leftOut(),
            totals.total() - totals.collected(),
            totals.collectionDate());
  }

  String progress(RunOverview overview, Instant asOf) {
    return "As of "
        + escape(asOf.truncatedTo(ChronoUnit.SECONDS).toString())
        + ".\n\n"
        + amounts(overview)
        + waits(overview)
        + brake(overview)
        + decisions(overview)
        + findingChildren(overview.counts().collectionDate());
  }

  String waiting(@Nullable RunOverview overview) {
    if (overview == null) {
      return "";
    }
    return (overview.brakeIsOn() ? brake(overview) : "It goes on by itself.\n\n")
        + amounts(overview)
        + decisions(overview);
  }

  private String brake(RunOverview overview) {
    Action resume = Action.resume(overview.adopted());
    return overview.brakeIsOn()
        ? remedy(new Remedy("Nothing is sent until a person lifts the brake", resume))
        : "";
  }

  String parked(Advice advice, @Nullable RunOverview overview) {
    return "**"
        + advice.money()
        + "**\n\n"
        + (overview == null ? "" : amounts(overview) + decisions(overview))
        + advice.remedies().stream().map(this::remedy).collect(joining())
        + HOW_TO_SEND
        + "\n\n"
        + list(
            "The same in a shell",
            advice.remedies().stream()
                .map(remedy -> code(requireNonNull(remedy.action()).command()))
                .toList());
  }

  private String remedy(Remedy remedy) {
    OperatorPage.Line line = OperatorPage.Line.of(remedy);
    return Markdown.sentences(line.text())
        + (line.update() == null ? "\n\n" : " " + offer(line.update()));
  }

  private String offer(Update update) {
    return "Send the update "
        + code(update.name())
        + (update.toOperator() ? " to " + code(operator) : "")
        + ":\n\n"
        + code(update.json())
        + "\n\n";
  }

  static String findingChildren(LocalDate date) {
    return "To find the children that need a person, filter on `CollectionDate='"
        + date
        + "' AND CollectionState='NeedsAttention' AND ExecutionStatus='Running'`.";
  }

  private static String waits(RunOverview overview) {
    List<String> lines = new ArrayList<>();
    for (RunOverview.Wait wait : overview.waits()) {
      String first =
          (wait.batches() == 1 ? "It is " : "The first is ") + code(wait.firstWorkflowId());
      lines.add(escape(subject(wait)) + ": " + Markdown.sentences(wait.why()) + " " + first + ".");
    }
    return list("What the children wait for", lines);
  }

  private static String subject(RunOverview.Wait wait) {
    boolean one = wait.batches() == 1;
    return Text.number(wait.batches())
        + (one ? " batch " : " batches ")
        + (wait.cause() == null
            ? (one ? "waits" : "wait")
            : (one ? "needs" : "need") + " a person (" + wait.cause().word() + ")");
  }

  private static String amounts(RunOverview overview) {
    Stream<Amounts.Sum> sums = overview.amounts().sums().stream().limit(20);
    return list("Amounts", sums.map(sum -> escape(sum.summary())).toList());
  }

  private static String decisions(RunOverview overview) {
    return list("Decisions", overview.decisions().stream().map(Markdown::escape).toList());
  }

  private String entries(String title, List<LeftOut> first, long count, LocalDate date) {
    String listed = list(title, first.stream().map(RunDetailsPage::entry).toList());
    return count <= first.size()
        ? listed
        : listed
            + "These are the first %s of %s. In a shell, %s has them all. Here they come a page at a time. "
                .formatted(
                    first.size(),
                    Text.number(count),
                    code("winnow report --date " + date + " --format csv"))
            + offer(Update.toOperator("left_out", "date", date.toString()));
  }

  private static String entry(LeftOut entry) {
    return code(String.valueOf(entry.userId()))
        + (entry.reference() == null ? "" : " " + code(entry.reference()))
        + " "
        + escape(requireNonNull(entry.outcome()).word())
        + (entry.reason() == null ? "" : ": " + code(entry.reason()));
  }
}
