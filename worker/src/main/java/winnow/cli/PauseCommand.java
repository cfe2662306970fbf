package winnow.cli;

import picocli.CommandLine.Command;
import winnow.ledger.Act;
import winnow.ledger.Brake;
import winnow.ledger.Ledger;

@Command(
    name = "pause",
    description = "Pull the brake: no worker makes a new claim.",
    footer = "  winnow pause --note 'provider outage'")
final class PauseCommand extends LedgerAct {
  @Override
  String apply(Ledger ledger, Act act) {
    new Brake(ledger).pause(act);
    return "The brake is on. Calls in flight will finish. `winnow resume` lifts it.";
  }
}
