package winnow.cli.operate;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import winnow.cli.support.RecordedActCommand;
import winnow.ledger.db.Ledger;
import winnow.ledger.store.Act;
import winnow.operations.UserHolds;

@Command(
    name = "hold",
    description = "Stop charging a user, or those of a file, until they are released.",
    footer = "  winnow hold 42 --note 'disputes the debt'")
public final class HoldCommand extends RecordedActCommand {
  @Mixin private final UserArguments users = new UserArguments();

  @Override
  protected String apply(Ledger ledger, Act act) {
    UserHolds holds = new UserHolds(ledger, config().entryRules());
    return users.apply(holds.rules(), id -> holds.hold(id, act), file -> holds.hold(file, act));
  }
}
