package winnow.report;

import static java.util.stream.Collectors.joining;

import java.util.stream.Stream;
import winnow.workflows.format.Text;

/** A piece of a page. Whatever is put into one is escaped, unless it is such a piece itself. */
record Html(String markup) {
  /** Fills each {@code {}} of the template with a value, or with all that a stream holds. */
  static Html of(String template, Object... values) {
    String[] parts = template.split("\\{}", -1);
    StringBuilder markup = new StringBuilder(parts[0]);
    for (int at = 0; at < values.length; at++) {
      markup.append(render(values[at])).append(parts[at + 1]);
    }
    return new Html(markup.toString());
  }

  private static String render(Object value) {
    if (value instanceof Html html) {
      return html.markup;
    }
    if (value instanceof Stream<?> values) {
      return values.map(Html::render).collect(joining());
    }
    return Text.line(value.toString(), 1000)
        .replace("&", "&amp;")
        .replace("<", "&lt;")
        .replace(">", "&gt;")
        .replace("\"", "&quot;")
        .replace("'", "&#39;");
  }
}
