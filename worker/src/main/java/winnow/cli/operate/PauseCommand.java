package winnow.cli.operate;

import picocli.CommandLine.Command;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.Pausing;

@Command(
    name = "pause",
    description = "Pull the brake: no worker starts another call until `winnow resume`.",
    footer = "  winnow pause --note 'provider outage'")
public final class PauseCommand extends RecordedActCommand {
  @Override
  protected String apply(Ledger ledger, Act act) {
    return new Pausing(ledger).pause(act);
  }
}
