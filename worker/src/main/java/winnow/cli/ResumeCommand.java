package winnow.cli;

import picocli.CommandLine.Command;
import winnow.ledger.Act;
import winnow.ledger.Brake;
import winnow.ledger.Ledger;

@Command(
    name = "resume",
    description = "Lift the brake.",
    footer = "  winnow resume --note 'provider is back'")
final class ResumeCommand extends LedgerAct {
  @Override
  String apply(Ledger ledger, Act act) {
    return new Brake(ledger).resume(act)
        ? "The brake is off. Waiting batches go on within 5 minutes."
        : "The brake was not on.";
  }
}
