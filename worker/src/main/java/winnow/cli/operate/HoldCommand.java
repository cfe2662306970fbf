package winnow.cli.operate;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.UserHolds;

@Command(
    name = "hold",
    description = "Stop charging one user until they are released.",
    footer = "  winnow hold 42 --note 'disputes the debt'")
public final class HoldCommand extends RecordedActCommand {
  @Parameters(paramLabel = "ID", description = "The user's ID.")
  private String id = "";

  @Override
  protected String apply(Ledger ledger, Act act) {
    return new UserHolds(ledger, config().entryRules()).hold(id, act);
  }
}
