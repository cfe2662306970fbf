package winnow.workflows.runtime;

import static java.util.stream.Collectors.joining;

import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.LeftOut;
import winnow.workflows.Status;
import winnow.workflows.Totals;
import winnow.workflows.activity.Advice;
import winnow.workflows.activity.AssignedBatches;
import winnow.workflows.activity.Call;
import winnow.workflows.activity.Step;
import winnow.workflows.format.Text;

/** A run's details in the Web UI, in Markdown. Lists, since the UI draws tables without spacing. */
final class RunDetailsPage {
  static String page(Status status, String markdown) {
    String cause = status.cause() == null ? "" : " (" + escape(status.cause().word()) + ")";
    return "**"
        + status.state().keyword()
        + cause
        + ".** "
        + escape(status.detail())
        + "\n\n"
        + markdown;
  }

  static String headline(Step.SendRest refused) {
    Call call = refused.call();
    return "Call "
        + call.round()
        + " sent "
        + Text.entries(call.entries())
        + ": "
        + (call.entries() - refused.left().size())
        + " rejected, and nobody charged.";
  }

  static String of(Step.SendRest refused) {
    return "**Next:** a new run sends the "
        + Text.entries(refused.left().size())
        + " left.\n\n"
        + list("Named", refused.named(), refused.call().entries() - refused.left().size());
  }

  static String of(Totals totals, @Nullable Call last) {
    return (last == null
            ? ""
            : "Call "
                + last.round()
                + " was the last, and sent "
                + Text.entries(last.entries())
                + ".\n\n")
        + list("Left out", totals.leftOut(), totals.total() - totals.collected());
  }

  static String of(Advice advice) {
    return "**"
        + advice.money()
        + "**\n\n"
        + advice.choices().stream()
            .map(choice -> "- " + choice.when() + ": " + code(choice.command()) + "\n")
            .collect(joining())
        + "\nOr send the update `resolve` from this page:"
        + " `{\"decision\": \"...\", \"attempt\": \"...\", \"by\": \"your name\"}`";
  }

  static String findingChildren(AssignedBatches share) {
    return "To find those that need a person, filter on `CollectionDate='"
        + share.collectionDate()
        + "' AND CollectionState='NeedsAttention' AND ExecutionStatus='Running'`.";
  }

  private static String list(String title, List<LeftOut> entries, long count) {
    StringBuilder list = new StringBuilder(entries.isEmpty() ? "" : "**" + title + "**\n\n");
    for (LeftOut entry : entries) {
      list.append("- ")
          .append(code(String.valueOf(entry.userId())))
          .append(' ')
          .append(escape(entry.outcome().word()));
      list.append(entry.reason() == null ? "" : ": " + code(entry.reason())).append('\n');
    }
    return list + (count > entries.size() ? "\n`winnow report` lists all " + count + "." : "");
  }

  /** Inside a code span nothing is a link, an image or a tag. */
  private static String code(String text) {
    return "` " + Text.line(text, 2000).replace('`', '\'') + " `";
  }

  private static String escape(String text) {
    return Text.line(text, 2000).replaceAll("[\\\\`*_\\[\\]<>&~|:!#]", "\\\\$0");
  }

  private RunDetailsPage() {}
}
