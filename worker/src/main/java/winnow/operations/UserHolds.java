package winnow.operations;

import winnow.entry.EntryRules;
import winnow.ledger.db.Ledger;
import winnow.ledger.operator.Holds;
import winnow.ledger.store.Act;
import winnow.workflows.UserId;
import winnow.workflows.format.Text;

/** Stops charging one user, and starts again. Each method says what it did. */
public record UserHolds(Ledger ledger, EntryRules rules) {
  public String hold(String id, Act act) {
    // A hold on a mistyped ID would hold nobody, and look as if it did.
    String problem = rules.check(0, UserId.of(id).json()).problem();
    if (problem != null) {
      throw new BadRequestException(
          "\"" + Text.line(id, 256) + "\" was not put on hold: " + problem + ".");
    }
    return id
        + (new Holds(ledger).hold(UserId.of(id), act)
            ? " is on hold. A call in flight is not stopped."
            : " was on hold already.");
  }

  public String release(String id, Act act) {
    return Text.line(id, 256)
        + (new Holds(ledger).release(UserId.of(id), act)
            ? " is released. Entries that were skipped meanwhile stay skipped."
            : " was not on hold.");
  }
}
