package winnow.cli.records;

import java.io.IOException;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.report.ReportSnapshot;
import winnow.ledger.report.Selection;
import winnow.operations.health.Health;
import winnow.operations.health.HealthReport;
import winnow.report.CsvReport;
import winnow.report.HtmlReport;
import winnow.report.JsonReport;
import winnow.report.Report;
import winnow.report.ReportBuilder;
import winnow.report.TextReport;
import winnow.report.Wording;
import winnow.workflows.Amounts;
import winnow.workflows.format.Json;

@Command(
    name = "report",
    description = "Show what needs doing, the money, and who still owes, for a date or a range.",
    footer = {
      "  winnow report",
      "  winnow report --date 2027-01-06 --select charged_on --format csv",
      "  winnow report --from 2027-01-01 --to 2027-01-31 --format html > january.html"
    })
public final class ReportCommand extends Subcommand {
  private enum Format {
    TEXT,
    JSON,
    CSV,
    HTML
  }

  @Mixin private final DateRange dates = new DateRange();

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      description = "text, json, csv or html. Default: text.")
  private Format format = Format.TEXT;

  @Option(
      names = "--select",
      paramLabel = "WHICH_DATE",
      description =
          "collection_date, or charged_on for the day of the charge, as on a bank statement. Default: collection_date.")
  private Selection.By select = Selection.By.COLLECTION_DATE;

  @Override
  public Integer call() {
    // Starting Jackson takes a fifth of a report's time, so another core does it meanwhile.
    var unused = CompletableFuture.runAsync(() -> Json.MAPPER.readerFor(Amounts.class));
    Config config = config();
    DateRange.Span span = dates.span(config);
    try (Ledger ledger = config.openLedger()) {
      Supplier<HealthReport> health = () -> new Health(config, ledger).checkLedger();
      ReportSnapshot.read(
          ledger,
          new Selection(select, span.from(), span.to()),
          snapshot -> write(snapshot, health));
      return Exit.DONE;
    }
  }

  private void write(ReportSnapshot snapshot, Supplier<HealthReport> health) throws IOException {
    switch (format) {
      case TEXT ->
          TextReport.write(
              ReportBuilder.build(snapshot, health.get(), Report.Length.BRIEF), this::say);
      case HTML ->
          HtmlReport.write(
              ReportBuilder.build(snapshot, health.get(), Report.Length.FULL), terminal().out());
      case JSON -> JsonReport.write(snapshot, terminal().out());
      case CSV -> {
        CsvReport.write(snapshot, terminal().out());
        // Rows have no place to say that a day is not complete, or is purged.
        snapshot.days().forEach(day -> Wording.day(day).forEach(terminal()::note));
      }
    }
  }
}
