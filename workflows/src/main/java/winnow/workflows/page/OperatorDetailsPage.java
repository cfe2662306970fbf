package winnow.workflows.page;

import static java.util.stream.Collectors.joining;
import static winnow.workflows.advice.InWebUi.Update.toOperator;
import static winnow.workflows.page.Markdown.code;
import static winnow.workflows.page.Markdown.escape;
import static winnow.workflows.page.Markdown.list;

import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.advice.InWebUi.Update;
import winnow.workflows.format.Text;

/** The operator workflow's details in the Web UI, in Markdown. */
public final class OperatorDetailsPage {
  public static String headline(OperatorPage page) {
    int count = page.problemCount();
    return count == 0
        ? "Nothing needs attention."
        : Text.count(count, "problem") + (count == 1 ? " needs" : " need") + " attention.";
  }

  public static String of(OperatorPage page) {
    int unlisted = page.problemCount() - page.problems().size();
    return page.problems().stream().map(OperatorDetailsPage::problem).collect(joining())
        + (unlisted == 0
            ? ""
            : "Not shown: "
                + Text.count(unlisted, "more problem")
                + " of these kinds. They move up as those above end.\n\n")
        + list("Recent days", page.days().stream().map(Markdown::escape).toList())
        + list("Updates", updates(page.today().toString()))
        + RunDetailsPage.HOW_TO_SEND
        + " Each also takes a `note`.";
  }

  private static String problem(OperatorPage.Item item) {
    return "**"
        + escape(item.kind())
        + ".** "
        + Markdown.sentences(item.text())
        + "\n\n"
        + item.remedies().stream()
            .map(remedy -> "- " + line(remedy.text(), remedy.update()) + "\n")
            .collect(joining("", "", "\n"));
  }

  private static List<String> updates(String today) {
    return List.of(
        line("Look up a user by ID or reference.", toOperator("user", "id", "42")),
        line("See who was in a call, and its replies.", toOperator("attempt", "id", "its ID")),
        line("List who was not collected on a date.", toOperator("left_out", "date", today)),
        line(
            "Send a date's skipped entries again. Add `\"outcome\"` for rejected, cancelled or returned ones.",
            toOperator("recollect", "date", today)),
        line("Record that you have seen a date's problems.", toOperator("ack", "date", today)),
        line("Stop all sending.", toOperator("pause")),
        line("Go on sending.", toOperator("resume")),
        line("Stop charging a user.", toOperator("hold", "id", "42")),
        line("Charge them again.", toOperator("release", "id", "42")));
  }

  private static String line(String text, @Nullable Update update) {
    return Markdown.sentences(text)
        + (update == null ? "" : " Send " + code(update.name()) + " with " + code(update.json()));
  }

  private OperatorDetailsPage() {}
}
