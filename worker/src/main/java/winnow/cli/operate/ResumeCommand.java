package winnow.cli.operate;

import picocli.CommandLine.Command;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.Pausing;

@Command(
    name = "resume",
    description = "Lift the brake, and wake the batches that wait for it.",
    footer = "  winnow resume --note 'provider is back'")
public final class ResumeCommand extends RecordedActCommand {
  @Override
  protected String apply(Ledger ledger, Act act) {

    return withRunsIfReachable(
        config(), runs -> new Pausing(ledger).resume(act, runs, /* byUpdate= */ false));
  }
}
