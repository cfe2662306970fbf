package winnow.cli.records;

import java.io.IOException;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import winnow.cli.support.Exit;
import winnow.cli.support.Subcommand;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.query.UserRecord;
import winnow.operations.Searches;
import winnow.report.UserReport;
import winnow.workflows.UserId;

@Command(
    name = "user",
    description = "Show all that the ledger holds on one person, and nothing on anyone else.",
    footer = "  winnow user 42 --format json")
public final class UserCommand extends Subcommand {
  private enum Format {
    TEXT,
    JSON
  }

  @Parameters(paramLabel = "ID", description = "The user's ID.")
  private String id = "";

  @Option(names = "--format", paramLabel = "FORMAT", description = "text or json. Default: text.")
  private Format format = Format.TEXT;

  @Override
  public Integer call() throws IOException {

    Config config = config();
    try (Ledger ledger = config.openLedger()) {
      Searches.FoundUser found = new Searches(ledger).user(id);
      UserId user = found.id();
      UserRecord person = found.record();
      switch (format) {
        case TEXT -> UserReport.text(user, person, config.calendar(), this::say);
        case JSON -> say(UserReport.json(user, person));
      }
      return Exit.DONE;
    }
  }
}
