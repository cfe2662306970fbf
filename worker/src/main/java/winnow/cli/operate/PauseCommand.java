package winnow.cli.operate;

import picocli.CommandLine.Command;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.ledger.store.Brake;

@Command(
    name = "pause",
    description = "Pull the brake: no worker makes a new claim.",
    footer = "  winnow pause --note 'provider outage'")
public final class PauseCommand extends RecordedActCommand {
  @Override
  protected String apply(Ledger ledger, Act act) {
    new Brake(ledger).pause(act);
    return "The brake is on. Calls in flight will finish. `winnow resume` lifts it.";
  }
}
