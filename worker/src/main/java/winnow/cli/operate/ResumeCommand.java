package winnow.cli.operate;

import picocli.CommandLine.Command;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.ledger.store.Brake;

@Command(
    name = "resume",
    description = "Lift the brake.",
    footer = "  winnow resume --note 'provider is back'")
public final class ResumeCommand extends RecordedActCommand {
  @Override
  protected String apply(Ledger ledger, Act act) {
    return new Brake(ledger).resume(act)
        ? "The brake is off. Waiting batches go on within 5 minutes."
        : "The brake was not on.";
  }
}
