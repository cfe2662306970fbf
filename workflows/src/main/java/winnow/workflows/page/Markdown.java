package winnow.workflows.page;

import static java.util.stream.Collectors.joining;

import java.util.List;
import java.util.stream.IntStream;
import winnow.workflows.format.Text;

/** Puts text from users and providers on a page, where it must stay text. */
public final class Markdown {
  /** Why a list is held can name 20 entries. */
  private static final int LONGEST = 8000;

  /** Inside a code span nothing is a link, an image or a tag. */
  public static String code(String text) {
    return "` " + Text.line(text, LONGEST).replace('`', '\'') + " `";
  }

  public static String escape(String text) {
    return Text.line(text, LONGEST).replaceAll("[\\\\`*_\\[\\]<>&~|:!#]", "\\\\$0");
  }

  /**
   * Winnow's own sentences, where a command or JSON stands in backticks. Outside a code span the
   * Web UI would curl its quotes and join its hyphens, and it could not be pasted.
   */
  static String sentences(String text) {
    String[] parts = Text.line(text, LONGEST).split("`", -1);
    return IntStream.range(0, parts.length)
        .mapToObj(
            at ->
                at % 2 == 0 ? escape(parts[at]) : parts[at].isBlank() ? " " : " " + code(parts[at]))
        .collect(joining());
  }

  /** A titled list, or nothing if it has no items. The Web UI draws tables without spacing. */
  static String list(String title, List<String> items) {
    return items.isEmpty()
        ? ""
        : items.stream().collect(joining("\n- ", "**" + title + "**\n\n- ", "\n\n"));
  }

  private Markdown() {}
}
