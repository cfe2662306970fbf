package winnow.workflows.activity;

import java.time.LocalDate;
import java.util.List;
import org.jspecify.annotations.Nullable;
import winnow.workflows.format.Json;

/**
 * What the operator workflow shows. It goes into history, so it names no user.
 *
 * @param problems the most urgent of the {@code problemCount} problems
 * @param days one line for each recent day, newest first
 */
public record OperatorPage(
    int problemCount, List<Item> problems, List<String> days, LocalDate today) {
  /** The memo that holds the {@link #digest} of the page on show. */
  public static final String DIGEST = "page_digest";

  /** A problem, and what can be done about it in the Web UI. */
  public record Item(String kind, String text, List<Remedy> remedies) {}

  /** A sentence, and the update that it calls for, if any. */
  public record Remedy(String text, @Nullable UpdateCall update) {}

  /**
   * Workers compare this with the memo, and wake the workflow only when its page is out of date.
   */
  public String digest() {
    return Integer.toHexString(Json.write(this).hashCode());
  }
}
