package winnow.cli.operate;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.UserHolds;

@Command(name = "release", description = "End a user's hold.", footer = "  winnow release 42")
public final class ReleaseCommand extends RecordedActCommand {
  @Mixin private final UserArguments users = new UserArguments();

  @Override
  protected String apply(Ledger ledger, Act act) {
    UserHolds holds = new UserHolds(ledger, config().entryRules());
    return users.apply(
        holds.rules(), id -> holds.release(id, act), file -> holds.release(file, act));
  }
}
