package winnow.cli.records;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.operations.Searches;
import winnow.report.UserReport;

@Command(
    name = "user",
    description =
        "Show all that the ledger holds on one user or one debt, and nothing on anyone else.",
    footer = {"  winnow user 42 --format json", "  winnow user INV-1042"})
public final class UserCommand extends Subcommand {
  private enum Format {
    TEXT,
    JSON
  }

  @Parameters(
      paramLabel = "ID",
      description = "A user's ID. If no user has it, a reference or a debit ID.")
  private String id = "";

  @Option(
      names = "--reference",
      description = "Take ID as a reference, even if a user has that ID.")
  private boolean reference;

  @Option(names = "--format", paramLabel = "FORMAT", description = "text or json. Default: text.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {

    Config config = config();
    try (Ledger ledger = config.openLedger()) {
      Searches searches = new Searches(ledger);
      Searches.FoundUser found = reference ? searches.debt(id) : searches.user(id);
      switch (format) {
        case TEXT -> UserReport.text(found, config.calendar(), this::say);
        case JSON -> say(UserReport.json(found));
      }
      if (found.note() != null) {
        terminal().note(found.note());
      }
      return Exit.DONE;
    }
  }
}
