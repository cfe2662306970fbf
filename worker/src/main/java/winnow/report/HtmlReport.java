package winnow.report;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.io.Resources;
import gg.jte.ContentType;
import gg.jte.TemplateEngine;
import gg.jte.output.StringOutput;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.Locale;
import winnow.ledger.report.BankTotals;
import winnow.ledger.report.ReportSnapshot;
import winnow.operations.health.Problem;
import winnow.workflows.format.Text;

/** The report as one page that needs no script and no network. It says wherever it cuts a list. */
public final class HtmlReport {
  private static final int MOST_DEBTS_OF_A_GROUP = 100;
  private static final int MOST_DAYS = 400;
  private static final int MOST_BATCHES = 100;
  private static final int MOST_ROUNDS = 20;

  /** What {@code report.jte} shows. {@code days} are the newest. */
  public record Page(
      Overview report,
      Excerpt<Overview.Day> days,
      Excerpt<ReportSnapshot.Batch> batches,
      String css) {}

  public static void write(ReportSnapshot snapshot, List<Problem> problems, Writer out)
      throws IOException {
    Overview report = Overview.of(snapshot, problems, MOST_DEBTS_OF_A_GROUP);
    List<Overview.Day> days = report.days();
    Page page =
        new Page(
            report,
            new Excerpt<>(
                days.subList(Math.max(0, days.size() - MOST_DAYS), days.size()), days.size()),
            new Excerpt<>(snapshot.batches(MOST_BATCHES, MOST_ROUNDS), snapshot.batchCount()),
            Resources.toString(Resources.getResource(HtmlReport.class, "report.css"), UTF_8));
    StringOutput html = new StringOutput();
    TemplateEngine.createPrecompiled(ContentType.Html).render("report.jte", page, html);
    // jte escapes markup, but lets through characters that drive a terminal or reverse the text.
    for (String line : html.toString().lines().filter(text -> !text.isBlank()).toList()) {
      out.write(Text.line(line.strip(), Integer.MAX_VALUE) + "\n");
    }
  }

  /** What a bar of the bank's chart stands for: money, or entries where they have no amounts. */
  public static double size(BankTotals totals, BankTotals.Part part) {
    return totals.hasAmounts() ? part.amount().doubleValue() : (double) part.entries();
  }

  /** The width of a bar in a chart, as CSS. */
  public static String width(double part, double whole) {
    return String.format(Locale.ROOT, "width:%.2f%%", 100.0 * part / whole);
  }

  private HtmlReport() {}
}
