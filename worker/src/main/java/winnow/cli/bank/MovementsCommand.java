package winnow.cli.bank;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.time.LocalDate;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.ledger.bank.Movements;
import winnow.ledger.db.Ledger;
import winnow.operations.BadInputException;
import winnow.report.MovementsReport;

@Command(
    name = "movements",
    description = "List settlements and returns by the bank's booking date, to close a month.",
    footer = "  winnow movements --from 2027-01-01 --to 2027-01-31 --format csv")
public final class MovementsCommand extends Subcommand {
  enum Format {
    TEXT,
    CSV,
    JSON
  }

  @Option(
      names = "--from",
      required = true,
      paramLabel = "DATE",
      description = "The first booking date.")
  private LocalDate from = LocalDate.EPOCH;

  @Option(
      names = "--to",
      required = true,
      paramLabel = "DATE",
      description = "The last booking date.")
  private LocalDate to = LocalDate.EPOCH;

  @Option(names = "--format", description = "text (each day's sums), csv or json. Default: text.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() {
    if (from.isAfter(to)) {
      throw new BadInputException("--from " + from + " is after --to " + to + ".");
    }
    try (Ledger ledger = config().openExistingLedger()) {
      terminal().note("Ledger: " + ledger.name());
      Set<Movements.Gap> gaps =
          ledger.snapshot(
              tx -> {
                print(new MovementsReport(action -> Movements.forEach(tx, from, to, action)));
                return Movements.gaps(tx, from, to);
              });
      gaps.stream()
          .map(MovementsReport::warning)
          .forEach(format == Format.TEXT ? this::say : terminal()::note);
      return Exit.DONE;
    }
  }

  private void print(MovementsReport report) {
    try {
      Writer out = new BufferedWriter(terminal().out());
      switch (format) {
        case TEXT -> report.text(from, to).forEach(this::say);
        case CSV -> report.writeCsv(out);
        case JSON -> report.writeJson(out);
      }
      out.flush();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
