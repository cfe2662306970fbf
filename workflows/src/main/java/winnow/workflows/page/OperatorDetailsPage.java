package winnow.workflows.page;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;
import static winnow.workflows.advice.InWebUi.Update.toOperator;
import static winnow.workflows.page.Markdown.code;
import static winnow.workflows.page.Markdown.escape;
import static winnow.workflows.page.Markdown.list;

import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.activity.OperatorPage;
import winnow.workflows.advice.InWebUi.Update;
import winnow.workflows.format.Placeholder;
import winnow.workflows.format.Text;

/** The operator workflow's details in the Web UI, in Markdown. */
public final class OperatorDetailsPage {
  public static String of(OperatorPage page) {
    int unlisted = page.problemCount() - page.problems().size();
    return page.problems().stream().map(OperatorDetailsPage::problem).collect(joining())
        + (unlisted == 0
            ? ""
            : "Not shown: "
                + Text.count(unlisted, "more problem")
                + " of these kinds. They move up as those above end.\n\n")
        + list(
            "Dates that stand out",
            requireNonNullElse(page.warnings(), List.<String>of()).stream()
                .map(Markdown::escape)
                .toList())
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
        line("Look up a user by ID or reference.", toOperator("user", "id", Placeholder.USER)),
        line(
            "See who was in a call, and its replies.",
            toOperator("attempt", "id", Placeholder.ATTEMPT)),
        line(
            "List who was not collected on a date, or came back. Add `\"outcome\": \"returned\"` for those alone.",
            toOperator("left_out", "date", today)),
        line(
            "Send a date's skipped entries again. Add `\"outcome\"` for rejected, cancelled or returned ones.",
            toOperator("recollect", "date", today)),
        line(
            "Send debts again by their references.",
            toOperator(
                "recollect",
                "references",
                List.of(Placeholder.REFERENCE),
                "note",
                Placeholder.NOTE)),
        line("List the planned retries.", toOperator("planned_retries")),
        line(
            "Stop collecting debts that are no longer owed. Add `\"undo\": true` to end that.",
            toOperator(
                "withdraw",
                "references",
                List.of(Placeholder.REFERENCE),
                "note",
                Placeholder.NOTE)),
        line("Record that you have seen a date's problems.", toOperator("ack", "date", today)),
        line("Stop all sending.", toOperator("pause")),
        line("Go on sending.", toOperator("resume")),
        line("Stop charging a user.", toOperator("hold", "id", Placeholder.USER)),
        line("Charge them again.", toOperator("release", "id", Placeholder.USER)));
  }

  private static String line(String text, @Nullable Update update) {
    return Markdown.sentences(text)
        + (update == null ? "" : " Send " + code(update.name()) + " with " + code(update.json()));
  }

  private OperatorDetailsPage() {}
}
