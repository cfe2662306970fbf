package winnow.cli.operate;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.UserHolds;

@Command(name = "release", description = "End a user's hold.", footer = "  winnow release 42")
public final class ReleaseCommand extends RecordedActCommand {
  @Parameters(paramLabel = "ID", description = "The user's ID.")
  private String id = "";

  @Override
  protected String apply(Ledger ledger, Act act) {
    return new UserHolds(ledger, config().entryRules()).release(id, act);
  }
}
