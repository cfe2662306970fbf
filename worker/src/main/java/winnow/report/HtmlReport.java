package winnow.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.Locale;
import java.util.Map;
import winnow.workflows.format.Text;

/** Lays a report out as one page that needs no script and no network. */
public final class HtmlReport {
  public static void write(Report report, Writer out) throws IOException {
    String css = Resources.toString(Resources.getResource(HtmlReport.class, "report.css"), UTF_8);
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html)
        .render("report.jte", Map.of("report", report, "css", css), html);
    // jte escapes markup, but lets through characters that drive a terminal or reverse the text.
    for (String line : html.toString().lines().filter(text -> !text.isBlank()).toList()) {
      out.write(Text.line(line.strip(), Integer.MAX_VALUE) + "\n");
    }
  }

  /** The CSS class of a tone or a style. */
  public static String css(Enum<?> value) {
    return value.name().toLowerCase(Locale.ROOT);
  }

  /** The width of a bar in a chart, as CSS. */
  public static String width(double share) {
    return String.format(Locale.ROOT, "width:%.2f%%", 100 * share);
  }

  private HtmlReport() {}
}
