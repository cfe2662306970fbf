package winnow.workflows.activity;

import java.time.Instant;
import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.advice.Action;
import winnow.workflows.advice.InWebUi;
import winnow.workflows.advice.InWebUi.Update;
import winnow.workflows.advice.Remedy;
import winnow.workflows.format.Json;

/**
 * What the operator workflow shows. It goes into history, so it holds no entry's fields.
 *
 * @param problems the most urgent of the {@code problemCount} problems
 * @param days one line for each recent day, newest first
 * @param headline null, as are the fields after it, in a history of release 0.2.0
 * @param warnings a sentence for each date that stands out
 */
public record OperatorPage(
    int problemCount,
    List<Item> problems,
    List<String> days,
    LocalDate today,
    @Nullable String headline,
    @Nullable List<String> warnings,
    @Nullable Read read) {
  /** The memo that holds the {@link #digest} of the page on show. */
  public static final String DIGEST = "page_digest";

  /** Which run of the workflow read the ledger for this page, and when. */
  public record Read(String runId, Instant at) {}

  public OperatorPage readAs(@Nullable Read newRead) {
    return new OperatorPage(problemCount, problems, days, today, headline, warnings, newRead);
  }

  /** A problem, and what can be done about it in the Web UI. */
  public record Item(String kind, String text, List<Line> remedies) {}

  /** A sentence, and the update that it calls for, if any. */
  public record Line(String text, @Nullable Update update) {
    /** A remedy in the Web UI's words. */
    public static Line of(Remedy remedy) {
      Action action = remedy.action();
      if (action == null) {
        return new Line(remedy.when(), null);
      }
      if (action.inWebUi() instanceof Update update) {
        return new Line(remedy.when() + ".", update);
      }
      String how = "in a shell, run `" + action.command() + "`";
      if (action.inWebUi() instanceof InWebUi.Start start) {
        how =
            "choose Start Workflow, with the type `%s`, this task queue and %s"
                .formatted(
                    start.type(),
                    start.input().isEmpty() ? "no input" : "the input `" + start.input() + "`");
      } else if (action.inWebUi() instanceof InWebUi.Cancellation) {
        how = "choose Request Cancellation";
      }
      return new Line(remedy.when() + ": " + how + ".", null);
    }
  }

  /**
   * Workers compare this with the memo, and wake the workflow only when its page is out of date.
   */
  public String digest() {
    return Integer.toHexString(Json.write(readAs(null)).hashCode());
  }
}
