package winnow.cli.records;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import winnow.cli.support.BadInputException;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.export.Export;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.ReportSnapshot;
import winnow.report.Wording;

@Command(
    name = "export",
    description = "Write outcomes and decisions as Parquet, one partition for each date.",
    footer = "  winnow export --from 2027-01-01 --to 2027-01-31 --out lake")
public final class ExportCommand extends Subcommand {
  @Mixin private final DateRange dates = new DateRange();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "DIR",
      description = "The folder. A date that is there already is replaced.")
  private Path out = Path.of("");

  @Override
  public Integer call() throws IOException {
    Config config = config();
    DateRange.Span span = dates.span(config);
    if (Files.exists(out) && !Files.isDirectory(out)) {
      throw new BadInputException("--out " + out + " is not a folder.");
    }
    try (Ledger ledger = config.openLedger();
        Export export = Export.into(out)) {
      export.writeSchema();
      List<LocalDate> found = ReportSnapshot.dates(ledger, span.from(), span.to());
      found.forEach(
          date ->
              ReportSnapshot.read(ledger, date, date, extract -> export.write(extract, this::say)));
      if (found.isEmpty()) {
        say(
            "Nothing to export: the ledger "
                + ledger.name()
                + " has no list and no act for "
                + Wording.dates(span.from(), span.to())
                + ".");
      }
      return Exit.DONE;
    }
  }
}
