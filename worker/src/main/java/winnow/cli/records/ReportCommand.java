package winnow.cli.records;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.ReportSnapshot;
import winnow.report.CsvReport;
import winnow.report.HtmlReport;
import winnow.report.JsonReport;
import winnow.report.TextReport;
import winnow.report.Wording;

@Command(
    name = "report",
    description = "Show what became of the entries of a date, or of a range.",
    footer = {
      "  winnow report",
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

  @Override
  public Integer call() {
    Config config = config();
    DateRange.Span span = dates.span(config);
    try (Ledger ledger = config.openLedger()) {
      ReportSnapshot.read(ledger, span.from(), span.to(), this::write);
      return Exit.DONE;
    }
  }

  private void write(ReportSnapshot extract) throws IOException {
    switch (format) {
      case TEXT -> TextReport.write(extract, this::say);
      case JSON -> JsonReport.write(extract, terminal().out());
      case HTML -> HtmlReport.write(extract, terminal().out());
      case CSV -> {
        CsvReport.write(extract, terminal().out());
        // Rows have no place to say that a day is not complete, or is purged.
        extract.days().forEach(day -> Wording.day(day).forEach(terminal()::note));
      }
    }
  }
}
