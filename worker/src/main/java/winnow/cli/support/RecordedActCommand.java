package winnow.cli.support;

import java.util.List;
import java.util.Optional;
import picocli.CommandLine.Mixin;
import winnow.config.Config;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.temporal.LedgerCheck;
import winnow.temporal.Runs;

/** A command that is one recorded act on the ledger. */
public abstract class RecordedActCommand extends Subcommand {
  @Mixin private final ActorOptions actor = new ActorOptions();

  /** Does it, and says what was done. */
  protected abstract String apply(Ledger ledger, Act act);

  /** Whether what {@link #apply} found needs a person. */
  protected boolean needsAttention() {
    return false;
  }

  @Override
  public final Integer call() {
    Config config = config();
    try (Ledger ledger = config.openLedger()) {
      terminal().note("Ledger: " + ledger.name());
      say(apply(ledger, actor.act()));
      // An act on the wrong ledger does nothing to the right one, and must not look as if it did.
      List<Runs.Poller> workers =
          withRunsIfReachable(
              config,
              runs -> runs.isPresent() ? runs.get().pollers(config.clock().instant()) : List.of());
      Optional<String> workerOnAnotherLedger = LedgerCheck.workerOnAnotherLedger(workers, ledger);
      workerOnAnotherLedger.ifPresent(
          why -> terminal().note("This does not reach every worker: " + why + "."));
      return workerOnAnotherLedger.isPresent() || needsAttention() ? Exit.ATTENTION : Exit.DONE;
    }
  }
}
