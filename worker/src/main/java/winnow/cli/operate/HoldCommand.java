package winnow.cli.operate;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import winnow.cli.support.BadInputException;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Holds;
import winnow.ledger.store.Act;
import winnow.workflows.UserId;

@Command(
    name = "hold",
    description = "Keep one user out of every later claim.",
    footer = "  winnow hold 42 --note 'disputes the debt'")
public final class HoldCommand extends RecordedActCommand {
  @Parameters(paramLabel = "ID", description = "The user's ID.")
  private String id = "";

  @Override
  protected String apply(Ledger ledger, Act act) {
    // A hold on a mistyped ID would hold nobody, and look as if it did.
    String problem = config().entryRules().check(0, UserId.of(id).json()).problem();
    if (problem != null) {
      throw new BadInputException("\"" + id + "\" was not put on hold: " + problem + ".");
    }
    return id
        + (new Holds(ledger).hold(UserId.of(id), act)
            ? " is on hold. A call in flight is not stopped."
            : " was on hold already.");
  }
}
