package winnow.cli;

import picocli.CommandLine.Mixin;
import winnow.ledger.Act;
import winnow.ledger.Ledger;

/** A command that is one recorded act on the ledger, and needs nothing else. */
abstract class LedgerAct extends Subcommand {
  @Mixin private final Actor actor = new Actor();

  /** Does it, and says what was done. */
  abstract String apply(Ledger ledger, Act act);

  @Override
  public final Integer call() {
    try (Ledger ledger = config().openLedger()) {
      // An act on the wrong ledger does nothing to the right one, so say which this is.
      terminal().note("Ledger: " + ledger.name());
      say(apply(ledger, actor.act()));
      return Exit.DONE;
    }
  }
}
