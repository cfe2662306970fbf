package winnow.operations;

import winnow.ledger.db.Ledger;
import winnow.ledger.query.AttemptDetails;
import winnow.ledger.query.UserRecord;
import winnow.workflows.UserId;
import winnow.workflows.format.Text;

/** Finds one user or one attempt in the ledger. */
public record Searches(Ledger ledger) {
  /** A user, and all that the ledger holds on them. */
  public record FoundUser(UserId id, UserRecord record) {}

  public FoundUser user(String id) {
    // Entries that came without an ID are stored under these keys, and may be anybody's.
    if (id.isBlank() || id.equals("null")) {
      throw new BadRequestException("\"" + id + "\" is not an ID.");
    }
    UserId user = UserId.typed(id);
    return new FoundUser(user, UserRecord.find(ledger, user));
  }

  public AttemptDetails attempt(String id) {
    return AttemptDetails.find(ledger, id)
        .orElseThrow(
            () ->
                new BadRequestException(
                    "The ledger " + ledger.name() + " has no attempt " + Text.line(id, 60) + "."));
  }
}
