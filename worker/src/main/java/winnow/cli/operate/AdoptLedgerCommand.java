package winnow.cli.operate;

import picocli.CommandLine.Command;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Adoption;
import winnow.ledger.store.Act;

@Command(
    name = "adopt-ledger",
    description = {
      "Accept a new or restored ledger, after the right one was lost.",
      "Stop every worker first. It lets workers start although Temporal remembers calls that this ledger lacks, puts each unfinished batch in doubt, and pulls the brake."
          + " The ledger cannot know who was charged since it was copied: reconcile with the provider before `winnow resume`."
    },
    footer = "  winnow adopt-ledger --note 'restored the backup of 03:00'")
public final class AdoptLedgerCommand extends RecordedActCommand {
  @Override
  protected String apply(Ledger ledger, Act act) {
    return "Adopted. Batches put in doubt: "
        + new Adoption(ledger).adopt(act)
        + ". The brake is on: reconcile with the provider, decide what `winnow status` lists, then `winnow resume`.";
  }
}
