package winnow.cli.records;

import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.lake.SchemaFile;
import winnow.lake.export.LedgerExport;
import winnow.lake.store.Store;
import winnow.ledger.db.Ledger;
import winnow.ledger.report.ReportSnapshot;
import winnow.operations.BadInputException;
import winnow.report.Wording;
import winnow.workflows.format.Text;

@Command(
    name = "export",
    description = "Write outcomes and decisions as Parquet, one partition for each date.",
    footer = "  winnow export --from 2027-01-01 --to 2027-01-31 --out lake")
public final class ExportCommand extends Subcommand {
  @Mixin private final DateRange dates = new DateRange();

  @Option(
      names = "--out",
      required = true,
      paramLabel = "WHERE",
      description = "A folder, or s3://BUCKET/PREFIX. A date that is there already is replaced.")
  private String out = "";

  @Override
  public Integer call() {
    Config config = config();
    DateRange.Span span = dates.span(config);
    try (Store store = openStore();
        Ledger ledger = config.openLedger()) {
      LedgerExport export = new LedgerExport(ledger, store, config.taskQueue());
      SchemaFile.write(store);
      List<LocalDate> found = ReportSnapshot.dates(ledger, span.from(), span.to());
      found.forEach(date -> show(export.export(date)));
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

  private Store openStore() {
    try {
      if (!Store.isS3(out) && Files.exists(Path.of(out)) && !Files.isDirectory(Path.of(out))) {
        throw new BadInputException("--out " + out + " is not a folder.");
      }
      return Store.at(out);
    } catch (IllegalArgumentException e) {
      throw new BadInputException("--out cannot be " + out + ": " + e.getMessage() + ".");
    }
  }

  private void show(LedgerExport.Exported date) {
    if (date.day() != null) {
      Wording.day(date.day()).forEach(this::say);
    }
    if (date.keptFolder() != null) {
      say(
          "  "
              + place(date.keptFolder())
              + " is kept as it was, since the ledger no longer has all its entries.");
    }
    date.written()
        .forEach(file -> say("  " + place(file.folder()) + ": " + Text.count(file.rows(), "row")));
  }

  private String place(String folder) {
    return out.replaceFirst("/$", "") + "/" + folder;
  }
}
