package winnow.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;
import winnow.ledger.Act;
import winnow.ledger.Holds;
import winnow.ledger.Ledger;
import winnow.workflows.UserId;

@Command(name = "release", description = "End a user's hold.", footer = "  winnow release 42")
final class ReleaseCommand extends LedgerAct {
  @Parameters(paramLabel = "ID", description = "The user's ID.")
  private String id = "";

  @Override
  String apply(Ledger ledger, Act act) {
    return id
        + (new Holds(ledger).release(UserId.of(id), act)
            ? " is released. Entries that were skipped meanwhile stay skipped."
            : " was not on hold.");
  }
}
