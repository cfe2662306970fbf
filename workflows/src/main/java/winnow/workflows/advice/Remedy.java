package winnow.workflows.advice;

import org.jspecify.annotations.Nullable;

/**
 * One thing that a person can do about a problem.
 *
 * @param when when or why to do it, with no full stop, as in "If nothing is owed"
 * @param action null if it is done outside Winnow. {@code when} is then a whole sentence
 */
public record Remedy(String when, @Nullable Action action) {
  /** Something to do outside Winnow, such as correcting the source. */
  public static Remedy elsewhere(String sentence) {
    return new Remedy(sentence, null);
  }

  /** As a terminal and the report show it: "If nothing is owed: winnow ack ...". */
  public String inShell() {
    return action == null ? when : when + ": " + action.command();
  }
}
